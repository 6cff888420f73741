#pragma once

#include "ui/shell/datasets/evaluation_plan.h"
#include "ui/shell/dialogs/step_dialog.h"
#include "ui/shell/workspace/workspace.h"

namespace sparselens {

class DataChooser;
class Workbench;

/// A dialog whose step reads data to evaluate on. It reads them first, so that file errors can be corrected while the
/// dialog is still open.
class DataDialog : public StepDialog {
public:
    void accept() override;

protected:
    /// It lists the available data, with `checked` first. If `ticksOnlyChoice`, the example's norms are checked where
    /// there is nothing else.
    DataDialog(Workbench& workbench, const QString& title, const QString& verb, std::span<const TestData> checked,
               bool ticksOnlyChoice, std::optional<DataKind> only = {});

    /// Throws Error if the plan is incomplete.
    void submitPlan(const EvaluationPlan& plan);

    Workspace& workspace_;
    DataChooser* data_;

private:
    void findData(bool ticksOnlyChoice);

    LatestTaskRunner finding_;
    LatestTaskRunner checking_;
};

} // namespace sparselens
