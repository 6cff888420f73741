#include "ui/shell/views/space_state.h"

#include "core/steps/fit/fit_step.h"
#include "ui/widgets/text.h"

namespace sparselens {
namespace {

bool isBeingFactorised(const Workspace& workspace, const Item* dense) {
    return dense && std::ranges::any_of(workspace.getCatalogue(), [&](const auto& entry) {
               const Item& item = entry.second;
               return item.step.kind == fitKind.name && workspace.isRunning(item.id) &&
                      std::ranges::count(item.inputs, dense->id) > 0;
           });
}

void showNoModel(EmptyState& state, Workbench& workbench) {
    if (isBeingFactorised(workbench.getWorkspace(), workbench.getComparison().getDenseLoader().getItem())) {
        state.showMessage(QObject::tr("Fitting…"),
                          QObject::tr("The model will appear here. You can keep browsing while it converges."));
        return;
    }
    state.showMessage(QObject::tr("No sparse model yet"),
                      QObject::tr("A dense dimension mixes many meanings. Fit a sparse, non-negative model, and each "
                                  "dimension becomes a topic that you can read."),
                      {workbench.makeActionButton("quick-fit", QObject::tr("Fit 200 Sparse Dimensions")),
                       workbench.makeActionButton("fit", QObject::tr("Choose Settings…"))});
}

} // namespace

bool showSpaceState(EmptyState& state, Workbench& workbench, const SpaceLoader& loader) {
    const Item* item = loader.getItem();
    if (item && loader.getSpace()) {
        state.showContent();
        return true;
    }
    if (item && loader.getError().isEmpty()) {
        state.showMessage({}, QObject::tr("Reading %1…").arg(toQString(item->name)));
    } else if (item) {
        std::vector<ActionButton> offers;
        if (!item->metadata->embedded)
            offers.push_back(workbench.makeActionButton("locate", QObject::tr("Locate File…")));
        state.showMessage(QObject::tr("%1 cannot be read").arg(toQString(item->name)), loader.getError(), offers);
    } else if (&loader == &workbench.getComparison().getSparseLoader()) {
        showNoModel(state, workbench);
    } else {
        state.showMessage(QObject::tr("No dense vectors"),
                          QObject::tr("Open the vectors that this model was fitted to, and they are shown beside it."),
                          {workbench.makeActionButton("open-vectors", QObject::tr("Open Vectors…"))});
    }
    return false;
}

bool showProjectState(EmptyState& state, Workbench& workbench) {
    if (workbench.getComparison().getSelectedLoader().getItem()) {
        state.showContent();
        return true;
    }
    if (workbench.getWorkspace().getJobs().countUnfinishedJobs() > 0) {
        state.showMessage(QObject::tr("Reading…"), QObject::tr("The vectors will appear here."));
    } else {
        state.showMessage(QObject::tr("Open word or image vectors"),
                          QObject::tr("Choose a file, or drop one on this window."),
                          {workbench.makeActionButton("open-vectors", QObject::tr("Open Vectors…")),
                           workbench.makeActionButton("open-example", QObject::tr("Open the Example")),
                           workbench.makeActionButton("open-project", QObject::tr("Open Project…"))});
    }
    return false;
}

} // namespace sparselens
