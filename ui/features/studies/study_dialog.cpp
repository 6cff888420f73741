#include "ui/features/studies/study_dialog.h"

#include "ui/widgets/forms.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/path_edit.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QPlainTextEdit>

namespace sparselens {

StudyDialog::StudyDialog(QWidget* parent, JobRunner& jobs, std::filesystem::path file)
    : StepDialog(parent, tr("Run %1").arg(toDisplayPath(file.filename())), tr("Run")), file_(std::move(file)),
      reading_(jobs) {
    auto* form = new QFormLayout;
    data_ = addNamedRow(*form, tr("Data directory"), new PathEdit(file_.parent_path(), PathKind::Directory));
    results_ =
        addNamedRow(*form, tr("Results directory"),
                    new PathEdit(std::filesystem::path(file_).replace_extension() += "-results", PathKind::Directory));
    getBody().addLayout(form);
    getBody().addWidget(
        makePlainLabel(tr("Results that are there already are not computed again. When the study has run, "
                          "they open as a project, and the directory has its figures, tables and report."),
                       TextRole::Muted));
    auto* errors = new QPlainTextEdit;
    errors->setAccessibleName(tr("Mistakes"));
    errors->setReadOnly(true);
    errors->hide();
    getBody().addWidget(errors, 1);
    data_->setFocus();
    setMinimumWidth(44 * fontMetrics().height());
}

void StudyDialog::submit() {
    const std::filesystem::path directory = getPath(results_->text().trimmed());
    if (directory.empty())
        return showError(tr("Select a directory for the results."));
    reading_.run(
        [file = file_, data = getPath(data_->text().trimmed())](const TaskContext&) { return readStudy(file, data); },
        [=, this](const Study& study) {
            done(Accepted);
            emit selected(study, file_.parent_path() / directory);
        },
        [this](const QString& message) {
            auto* errors = findChild<QPlainTextEdit*>();
            errors->setPlainText(message);
            errors->show();
        });
}

} // namespace sparselens
