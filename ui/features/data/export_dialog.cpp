#include "ui/features/data/export_dialog.h"

#include "core/io/write_vectors.h"
#include "ui/shell/dialogs/item_choices.h"
#include "ui/widgets/forms.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace sparselens {
namespace {

void exportVectors(Workspace& workspace, ItemId id, const VectorFormat& format, const std::filesystem::path& path) {
    const auto write = [=, &format](Project& project, const TaskContext& task) {
        OutputGuard guard = project.makeOutputGuard();
        reserveVectorsOutput(guard, path, format);
        return writeVectors(path, *project.getResult(id, task)->vectors, format, task, guard);
    };
    const auto reportWritten = [&workspace](const WrittenVectors& written) {
        QStringList files;
        for (const std::filesystem::path& file : written.files)
            files << toDisplayPath(file.filename());
        const QString summary = QObject::tr("Wrote %1.").arg(files.join(QObject::tr(" and ")));
        QStringList warnings;
        for (const Warning& warning : written.warnings)
            warnings << QObject::tr("Warning: %1.").arg(toQString(warning.getMessage()));
        if (warnings.empty())
            emit workspace.noted(summary);
        else
            emit workspace.failed(summary, warnings.join('\n'));
    };
    workspace.runJob(QObject::tr("Writing %1").arg(toDisplayPath(path.filename())), write, reportWritten);
}

} // namespace

ExportDialog::ExportDialog(QWidget* parent, Workspace& workspace, ItemId selected)
    : QDialog(parent), workspace_(workspace), item_(makeItemChoice(workspace, &Item::hasVectors, selected)),
      format_(new QComboBox) {
    setWindowTitle(tr("Export Vectors"));
    for (const VectorFormat* format : listOutputFormats())
        format_->addItem(toQString(format->title) + " (" + toQString(format->extension) + ')');
    format_->setCurrentIndex(format_->findText("(.txt)", Qt::MatchEndsWith));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Export…"));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 16, 16, 12);
    form->setSizeConstraint(QLayout::SetFixedSize);
    addNamedRow(*form, tr("&Vectors"), item_);
    addNamedRow(*form, tr("&Format"), format_);
    form->addRow(buttons);
}

void ExportDialog::accept() {
    const VectorFormat& format = *listOutputFormats().at(format_->currentIndex());
    const QString name = makeFileStem(item_->currentText()) + toQString(format.extension);
    const QString filter = toQString(format.title) + " (*" + toQString(format.extension) + ')';
    const auto selected = [&workspace = workspace_, id = item_->currentData().toLongLong(),
                           &format](const std::filesystem::path& path) { exportVectors(workspace, id, format, path); };
    QDialog::accept();
    promptForPath(parentWidget(), {windowTitle(), PathKind::NewFile, filter, name}, selected);
}

} // namespace sparselens
