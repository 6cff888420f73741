#include "core/steps/encode/encode_step.h"
#include "ui/features/fit/encode_dialog.h"
#include "ui/features/fit/fit_dialog.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/prompts.h"

#include <QMainWindow>

namespace sparselens {
namespace {

/// The selected dense vectors, several for a joint fit; or else the current vectors.
std::vector<ItemId> findVectorsToFit(Workbench& workbench) {
    std::vector<ItemId> inputs = workbench.getWorkspace().getSelectedVectors();
    std::erase_if(inputs, [&](ItemId id) { return workbench.getWorkspace().getItem(id)->isModel(); });
    if (inputs.empty())
        inputs = workbench.getComparison().getDenseChoices();
    if (const Item* visibleItem = workbench.getComparison().getSelectedLoader().getItem();
        inputs.empty() && visibleItem)
        inputs = {visibleItem->id};
    return inputs;
}

void askToFit(Workbench& workbench, const FitRequest& request) {
    present(new FitDialog(&workbench.getWindow(), workbench.getWorkspace(), request));
}

void askToEncode(Workbench& workbench, const Item& model, const Item* earlier) {
    present(new EncodeDialog(&workbench.getWindow(), workbench.getWorkspace(), model, earlier));
}

} // namespace

void addFitting(Workbench& workbench) {
    Workspace& workspace = workbench.getWorkspace();
    workbench.getHooks().showFitDialog = std::bind_front(askToFit, std::ref(workbench));
    const auto canFit = [&] { return !findVectorsToFit(workbench).empty(); };
    const auto makeDefaultRequest = [&] { return makeDefaultFitRequest(findVectorsToFit(workbench)); };
    workbench.addAction({.id = "fit",
                         .menu = Menu::Model,
                         .text = QObject::tr("&Fit…"),
                         .shortcut = QKeySequence("Ctrl+R"),
                         .icon = "fit",
                         .toolbarText = QObject::tr("Fit"),
                         .forItems = true,
                         .enabled = canFit,
                         .run = [&workbench, makeDefaultRequest] {
                             FitRequest request = makeDefaultRequest();
                             request.settings.options.active = FitDialog::defaultActiveCount;
                             askToFit(workbench, request);
                         }});
    workbench.addAction({.id = "quick-fit",
                         .menu = Menu::Model,
                         .text = QObject::tr("Fit with the &Usual Settings"),
                         .shortcut = QKeySequence("Ctrl+Return"),
                         .enabled = canFit,
                         .run = [&workspace, makeDefaultRequest] {
                             const FitRequest request = makeDefaultRequest();
                             workspace.submit(getName(request), makeFitStep(request.settings), request.inputs);
                         }});
    workbench.addAction({.id = "encode",
                         .menu = Menu::Model,
                         .text = QObject::tr("&Encode New Words…"),
                         .forItems = true,
                         .enabled = [&] { return workbench.getComparison().getModel() != nullptr; },
                         .run = [&] { askToEncode(workbench, *workbench.getComparison().getModel(), nullptr); }});

    workbench.addItemKind(
        fitKind, {[&](const Item& item) { askToFit(workbench, {item.inputs, parseFitSettings(item.step.settings)}); }});
    workbench.addItemKind(encodeKind, {[&](const Item& item) {
                              askToEncode(workbench, *workspace.getItem(item.inputs.front()), &item);
                          }});
}

} // namespace sparselens
