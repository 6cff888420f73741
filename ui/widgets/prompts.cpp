#include "ui/widgets/prompts.h"

#include "ui/widgets/text.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QScreen>

namespace sparselens {
namespace {

QMessageBox* makePlainMessageBox(QWidget* parent, QMessageBox::Icon icon, const QString& title, const QString& text) {
    // The informative text of a QMessageBox is always parsed as markup, so only the main text is used.
    auto* box = new QMessageBox(icon, "Sparselens", {}, QMessageBox::NoButton, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(title + "\n\n" + text);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return box;
}

/// Qt adds its default suffix only to a name without any dot, so not to "lambda0.05".
QString withExtension(const QString& file, const PathRequest& request) {
    const QString extension = QFileInfo(request.suggestion).suffix();
    const QStringList patterns = request.filters.split(QRegularExpression("[ ();]")).filter("*.");
    return extension.isEmpty() || QDir::match(patterns, QFileInfo(file).fileName()) ? file : file + '.' + extension;
}

} // namespace

void present(QDialog* dialog) {
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    // A font-dependent size can exceed a projector's screen, and hide the buttons.
    if (dialog->testAttribute(Qt::WA_Resized))
        dialog->resize(dialog->size().boundedTo(0.9 * dialog->screen()->availableSize()));
    dialog->open();
}

void showError(QWidget* parent, const QString& title, const QString& message) {
    QMessageBox* box = makePlainMessageBox(parent, QMessageBox::Warning, title, message);
    box->addButton(QMessageBox::Ok);
    present(box);
}

void confirm(QWidget* parent, const QString& question, const QString& detail, const QString& yes,
             const std::function<void()>& confirmed) {
    QMessageBox* box = makePlainMessageBox(parent, QMessageBox::Question, question, detail);
    QObject::connect(box->addButton(yes, QMessageBox::AcceptRole), &QPushButton::clicked, parent, confirmed,
                     Qt::QueuedConnection);
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    present(box);
}

void promptForPath(QWidget* parent, const PathRequest& request,
                   const std::function<void(const std::filesystem::path&)>& selected) {
    constexpr std::array modes{QFileDialog::ExistingFile, QFileDialog::ExistingFiles, QFileDialog::Directory,
                               QFileDialog::AnyFile};
    auto* dialog = new QFileDialog(parent, request.title, {}, request.filters);
    if (request.kind == PathKind::NewFile) {
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setDefaultSuffix(QFileInfo(request.suggestion).suffix());
        dialog->selectFile(request.suggestion);
    }
    dialog->setFileMode(modes.at(std::size_t(request.kind)));
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        for (const QString& typed : dialog->selectedFiles()) {
            const QString file = request.kind == PathKind::NewFile ? withExtension(typed, request) : typed;
            if (file == typed || !QFileInfo::exists(file)) {
                selected(getPath(file));
            } else {
                confirm(parent, QObject::tr("Replace %1?").arg(QFileInfo(file).fileName()),
                        QObject::tr("A file of that name is there already."), QObject::tr("Replace"),
                        [=] { selected(getPath(file)); });
            }
        }
    });
    present(dialog);
}

} // namespace sparselens
