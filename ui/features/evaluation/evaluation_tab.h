#pragma once

#include "core/schema/step_descriptor.h"
#include "core/steps/common/input_identity.h"
#include "ui/features/evaluation/result_page.h"
#include "ui/shell/window/workbench.h"

class QPushButton;

namespace sparselens {

class ResultChoice;

/// Whether the Evaluation tab can show the item.
bool isEvaluation(const Item& item);

/// Shows the selected evaluation, check or sweep, or else one of the selected model.
class EvaluationTab : public EmptyState {
public:
    explicit EvaluationTab(Workbench& workbench);

private:
    void refresh();
    void load(const Item& item);
    void showPages(const StepDescriptor* kind, const EvaluationPtr& evaluation);

    Workbench& workbench_;
    Workspace& workspace_;
    ResultChoice* choice_;
    QPushButton* exportAll_;
    QTabWidget* pages_;
    ItemId visible_ = 0;
    std::vector<InputIdentity> inputs_; ///< Of the visible item.
    EvaluationPtr evaluation_;
    LatestTaskRunner query_;
};

} // namespace sparselens
