#pragma once

#include "core/study/study.h"
#include "ui/shell/dialogs/step_dialog.h"

class QLineEdit;

namespace sparselens {

/// Prompts for a study's data and output directories, and lists the study's errors until it is valid.
class StudyDialog : public StepDialog {
    Q_OBJECT
public:
    StudyDialog(QWidget* parent, JobRunner& jobs, std::filesystem::path file);

    void accept() override { submit(); }

signals:
    void selected(const sparselens::Study& study, const std::filesystem::path& directory);

protected:
    void submit() override;

private:
    std::filesystem::path file_;
    LatestTaskRunner reading_;
    QLineEdit* data_;
    QLineEdit* results_;
};

} // namespace sparselens
