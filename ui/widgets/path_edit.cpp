#include "ui/widgets/path_edit.h"

#include "ui/theme/icons.h"
#include "ui/widgets/text.h"

#include <QAction>

namespace sparselens {

PathEdit::PathEdit(const std::filesystem::path& start, PathKind kind) : QLineEdit(toDisplayPath(start)) {
    setPlaceholderText(tr("None"));
    QAction* browse = addAction(loadIcon("open"), TrailingPosition);
    browse->setText(tr("Browse"));
    connect(browse, &QAction::triggered, this, [this, kind] {
        promptForPath(window(), {accessibleName(), kind},
                      [this](const std::filesystem::path& selected) { setText(toDisplayPath(selected)); });
    });
}

std::filesystem::path PathEdit::getPath() const {
    const QString typed = text().trimmed();
    return typed.isEmpty() ? std::filesystem::path() : std::filesystem::absolute(sparselens::getPath(typed));
}

} // namespace sparselens
