#include "core/steps/brain/brain_step.h"
#include "core/steps/dimensions/dimensions_step.h"
#include "core/steps/norms/norms_step.h"
#include "core/steps/similarity/similarity_step.h"
#include "ui/features/evaluation/evaluate_dialog.h"
#include "ui/features/evaluation/evaluation_tab.h"
#include "ui/shell/datasets/evaluation_inputs.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/prompts.h"

namespace sparselens {
namespace {

EvaluationPlan makeDefaultPlan(Workbench& workbench) {
    EvaluationPlan plan{getDefaultEvaluationInputs(workbench)};
    const Item* first = workbench.getWorkspace().getItem(plan.models.front());
    if (first->metadata->views.size() > 1)
        plan.dimensionTest = DimensionTest::RefitJointly;
    return plan;
}

} // namespace

void addEvaluationTab(Workbench& workbench) {
    workbench.addTab("evaluation", QObject::tr("Evaluation"), new EvaluationTab(workbench));
    QObject::connect(&workbench.getWorkspace().getSelection(), &Selection::itemsChanged, &workbench, [&workbench] {
        const Item* item = workbench.getWorkspace().getSelectedItem();
        if (item && isEvaluation(*item) && !(workbench.getCurrentTab() == "rdms" && item->step.kind == brainKind.name))
            workbench.showTab("evaluation");
    });
}

void addEvaluating(Workbench& workbench) {
    workbench.addAction({.id = "evaluate",
                         .menu = Menu::Model,
                         .text = QObject::tr("E&valuate…"),
                         .shortcut = QKeySequence("Ctrl+T"),
                         .icon = "result",
                         .toolbarText = QObject::tr("Evaluate"),
                         .forItems = true,
                         .enabled = [&] { return !getDefaultEvaluationInputs(workbench).empty(); },
                         .run = [&] { present(new EvaluateDialog(workbench, makeDefaultPlan(workbench))); }});
    const auto runAgain = [&workbench](const Item& item) { present(new EvaluateDialog(workbench, makePlan(item))); };
    for (const StepDescriptor* kind : {&similarityKind, &normsKind, &dimensionsKind, &brainKind})
        workbench.addItemKind(*kind, {runAgain});
}

} // namespace sparselens
