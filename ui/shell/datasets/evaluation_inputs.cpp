#include "ui/shell/datasets/evaluation_inputs.h"

#include "ui/shell/datasets/test_data.h"
#include "ui/shell/window/workbench.h"

namespace sparselens {

std::vector<ItemId> getDefaultEvaluationInputs(Workbench& workbench) {
    const Workspace& workspace = workbench.getWorkspace();
    if (const Item* selected = workspace.getSelectedItem(); selected && getTestData(selected->step))
        return selected->inputs;
    std::vector<ItemId> models = workspace.getSelectedVectors();
    if (models.size() > 1)
        return models;
    models.clear();
    for (const Item* item : {workbench.getComparison().getSparseLoader().getItem(),
                             workbench.getComparison().getDenseLoader().getItem()}) {
        if (item)
            models.push_back(item->id);
    }
    // A joint model's other views, except those that would reduce the shared vocabulary.
    for (const ItemId id : workbench.getComparison().getDenseChoices()) {
        if (!models.empty() && std::ranges::count(models, id) == 0 &&
            workspace.getItem(id)->metadata->words >= workspace.getItem(models.front())->metadata->words)
            models.push_back(id);
    }
    return models;
}

} // namespace sparselens
