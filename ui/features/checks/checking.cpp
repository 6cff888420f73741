#include "core/steps/health/health_step.h"
#include "core/steps/interpretability/interpretability_step.h"
#include "core/steps/match/match_step.h"
#include "core/steps/stability/stability_step.h"
#include "ui/features/checks/check_dialogs.h"
#include "ui/shell/window/workbench.h"
#include "ui/shell/workspace/swept_models.h"
#include "ui/widgets/prompts.h"

namespace sparselens {
namespace {

/// The second of the selected items, or else the latest other one, sparse if there is one.
ItemId findPartnerToMatch(Workspace& workspace, ItemId first) {
    ItemId partner = 0;
    for (const auto& [id, item] : workspace.getCatalogue()) {
        if (id != first && item.hasVectors() && std::ranges::count(workspace.getSelection().getItems(), id) > 0)
            return id;
        if (id != first && item.hasVectors() &&
            (item.isSparse() || partner == 0 || !workspace.getItem(partner)->isSparse()))
            partner = id;
    }
    return partner;
}

void addCheckKinds(Workbench& workbench) {
    const auto checkAgain = [&](const Item& item) {
        present(makeCheckDialog(workbench, *workbench.getWorkspace().getItem(item.inputs.front()), &item));
    };
    for (const StepDescriptor* kind : {&healthKind, &stabilityKind, &interpretabilityKind})
        workbench.addItemKind(*kind, {checkAgain});
    workbench.addItemKind(
        matchKind, {[&](const Item& item) { present(makeMatchDialog(workbench, item.inputs[0], item.inputs[1])); }});
    workbench.addItemKind(sweepKind, {[&](const Item& item) {
                              present(makeSweepDialog(workbench, item.inputs, parseSweepSettings(item.step.settings)));
                          }});
    workbench.addItemKind(sweepModelKind, {[&](const Item& item) {
                              const Item& sweep = *workbench.getWorkspace().getItem(item.inputs.front());
                              workbench.getHooks().showFitDialog(
                                  makeSweepPointRequest(sweep, getSweptPointIndex(item.step.settings)));
                          }});
}

} // namespace

void addChecking(Workbench& workbench) {
    Comparison& comparison = workbench.getComparison();
    const auto visibleItem = [&] {
        return comparison.getSparseLoader().getItem() ? comparison.getSparseLoader().getItem()
                                                      : comparison.getDenseLoader().getItem();
    };
    workbench.addAction({.id = "check",
                         .menu = Menu::Model,
                         .text = QObject::tr("&Check Dimensions…"),
                         .shortcut = QKeySequence("Ctrl+K"),
                         .icon = "check",
                         .toolbarText = QObject::tr("Check"),
                         .forItems = true,
                         .enabled = [=] { return visibleItem() != nullptr; },
                         .run = [=, &workbench] { present(makeCheckDialog(workbench, *visibleItem())); }});
    workbench.addAction(
        {.id = "match",
         .menu = Menu::Model,
         .text = QObject::tr("&Match Dimensions…"),
         .forItems = true,
         .enabled = [&] { return comparison.getSelectedLoader().getItem() != nullptr; },
         .run =
             [&] {
                 const ItemId first = comparison.getSelectedLoader().getItem()->id;
                 present(makeMatchDialog(workbench, first, findPartnerToMatch(workbench.getWorkspace(), first)));
             }});
    workbench.addAction(
        {.id = "sweep",
         .menu = Menu::Model,
         .text = QObject::tr("&Sweep…"),
         .forItems = true,
         .enabled = [&] { return !comparison.getDenseChoices().empty(); },
         .run =
             [&] {
                 present(makeSweepDialog(
                     workbench, comparison.getDenseChoices(),
                     {.lambdas = {}, .dimensions = {100, 200}, .seeds = 2, .activeCounts = {2, 4, 8, 16, 32}}));
             }});
    addCheckKinds(workbench);

    QObject::connect(&workbench.getWorkspace().getSelection(), &Selection::itemsChanged, &workbench, [&] {
        const Item* item = workbench.getWorkspace().getSelectedItem();
        if (item && item->step.kind == sweepModelKind.name && workbench.getCurrentTab() == "evaluation")
            workbench.showTab("dimensions");
    });
}

} // namespace sparselens
