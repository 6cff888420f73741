#include "ui/features/data/import_dialog.h"

#include "core/base/text.h"
#include "core/io/file_name.h"
#include "ui/features/data/read_options_form.h"
#include "ui/features/data/role_table.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QPlainTextEdit>

namespace sparselens {

ImportDialog::ImportDialog(QWidget* parent, Workspace& workspace, const LoadSettings& settings)
    : StepDialog(parent, tr("Import %1").arg(toDisplayPath(settings.path.filename())), tr("Import")),
      workspace_(workspace), path_(settings.path), query_(workspace.getJobs()),
      form_(new ReadOptionsForm(settings.options)), size_(makePlainLabel(tr("Reading…"), TextRole::Heading)),
      detected_(new ElidedLabel(TextRole::Muted)), rows_(new RoleTable), notes_(new QPlainTextEdit) {
    const int line = fontMetrics().height();
    rows_->setFixedSize(56 * line, 14 * line);
    notes_->setReadOnly(true);
    notes_->setTabChangesFocus(true);
    notes_->setAccessibleName(tr("Warnings"));
    notes_->setPlaceholderText(tr("No warnings"));
    notes_->setFixedHeight(4 * line);
    getBody().addLayout(makeColumnLayout({size_, detected_, rows_, notes_, form_}));

    connect(form_, &ReadOptionsForm::changed, this, [this] { survey(SurveyDepth::FirstRows); });
    connect(rows_, &RoleTable::roleSelected, this, [this](std::size_t column, ColumnRole role) {
        form_->editOptions(
            [&](ReadOptions& options) { setColumnRole(options, preview_, preview_.columns[column], role); });
    });
    survey(SurveyDepth::FirstRows);
}

void ImportDialog::survey(SurveyDepth depth) {
    if (depth == SurveyDepth::FirstRows)
        setAcceptEnabled(false);
    query_.run([depth, settings = LoadSettings{path_, form_->getOptions()}](
                   const TaskContext& task) { return inspectFile(settings, depth, task); },
               [this, depth](const FilePreview& result) { showSurvey(result, depth); });
}

void ImportDialog::showSurvey(const FilePreview& result, SurveyDepth depth) {
    step_ = result.step;
    setAcceptEnabled(step_.has_value());
    form_->listMemberChoices(result.members);
    // An error later in the file leaves the first rows visible.
    const bool isWhole = depth == SurveyDepth::WholeFile;
    if (!isWhole) {
        preview_ = result;
        rows_->showColumns(preview_.columns);
    }
    if (step_ || !isWhole) {
        detected_->setText(step_ ? tr("Detected: %1").arg(result.detected.join(", ")) : QString());
        detected_->setToolTip(detected_->text().toHtmlEscaped());
    }
    if (!step_) {
        size_->setText(result.members.empty() ? tr("This cannot be read as it is") : tr("Which part?"));
        notes_->setPlainText(result.problem);
        return;
    }
    const QString dimensions = toQString(formatCount(result.dimensionCount, "dimension"));
    size_->setText(isWhole ? toQString(formatCount(result.rowCount, "row")) + " × " + dimensions
                           : tr("%1; counting the rows…").arg(dimensions));
    notes_->setPlainText(result.warnings.join('\n'));
    if (!isWhole)
        survey(SurveyDepth::WholeFile);
}

void ImportDialog::submit() {
    const std::string& member = form_->getOptions().member;
    if (step_)
        workspace_.submit(deriveNameFromPath(member.empty() ? path_ : path_ / member), *step_);
}

} // namespace sparselens
