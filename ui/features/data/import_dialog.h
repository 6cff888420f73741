#pragma once

#include "ui/features/data/file_survey.h"
#include "ui/shell/dialogs/step_dialog.h"

class QPlainTextEdit;

namespace sparselens {

class ReadOptionsForm;
class RoleTable;

/// Shows how a file would be read, and lets the user correct it. The first rows appear at once; the whole file is
/// then read in the background, for its size and all its warnings.
class ImportDialog : public StepDialog {
    Q_OBJECT
public:
    ImportDialog(QWidget* parent, Workspace& workspace, const LoadSettings& settings);

private:
    void submit() override;
    void survey(SurveyDepth depth);
    void showSurvey(const FilePreview& survey, SurveyDepth depth);

    Workspace& workspace_;
    std::filesystem::path path_;
    LatestTaskRunner query_;
    std::optional<Step> step_; ///< For the current options, once they are validated.
    FilePreview preview_;      ///< Of the first rows.

    ReadOptionsForm* form_;
    QLabel* size_;
    QLabel* detected_;
    RoleTable* rows_;

    QPlainTextEdit* notes_;
};

} // namespace sparselens
