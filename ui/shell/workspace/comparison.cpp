#include "ui/shell/workspace/comparison.h"

#include "core/project/lineage.h"

namespace sparselens {

Comparison::Comparison(Workspace& workspace)
    : workspace_(workspace), dense_(workspace), sparse_(workspace), coherenceQuery_(workspace.getJobs()) {
    connect(&workspace, &Workspace::catalogueChanged, this, &Comparison::updatePair);
    connect(&workspace.getSelection(), &Selection::itemsChanged, this, &Comparison::updatePair);
    connect(&workspace, &Workspace::filesChanged, this, &Comparison::measureCoherence);
    connect(&sparse_, &SpaceLoader::changed, this, &Comparison::measureCoherence);
    connect(&dense_, &SpaceLoader::changed, this, &Comparison::changed);
    connect(&sparse_, &SpaceLoader::changed, this, &Comparison::changed);
}

SpaceLoader& Comparison::getSelectedLoader() {
    const bool isDense = dense_.getItem() && dense_.getItem() == workspace_.getSelectedItem();
    return isDense || !sparse_.getItem() ? dense_ : sparse_;
}

const Item* Comparison::getModel() const {
    return sparse_.getItem() && sparse_.getItem()->isModel() ? sparse_.getItem() : nullptr;
}

ItemId Comparison::getModel(ItemId dense) const {
    ItemId model = 0;
    for (const auto& [id, item] : workspace_.getCatalogue()) {
        if (!item.isSparse() || std::ranges::count(findDenseSources(workspace_.getCatalogue(), item), dense) == 0)
            continue;
        if (&item == sparse_.getItem())
            return id;
        model = id;
    }
    return model;
}

void Comparison::updatePair() {
    // An unfinished run or an evaluation is represented by its inputs.
    const Item* item = workspace_.getSelectedItem();
    while (item && !item->hasVectors())
        item = item->inputs.empty() ? nullptr : workspace_.getItem(item->inputs.front());

    ItemId sparse = 0;
    denseChoices_.clear();
    if (item && item->isSparse()) {
        sparse = item->id;
        denseChoices_ = findDenseSources(workspace_.getCatalogue(), *item);
    } else if (item) {
        sparse = getModel(item->id);
        denseChoices_ = {item->id};
    }
    ItemId dense = denseChoices_.empty() ? 0 : denseChoices_.front();
    const bool sameModel = sparse_.getItem() && sparse_.getItem()->id == sparse;
    if (sameModel && dense_.getItem() && std::ranges::count(denseChoices_, dense_.getItem()->id) > 0)
        dense = dense_.getItem()->id;
    {
        // Views are notified of both sides at once.
        const QSignalBlocker blocker(this);
        dense_.load(dense);
        sparse_.load(sparse);
    }
    if (!sameModel)
        emit coherenceChanged();
    emit changed();
}

std::vector<ItemId> Comparison::getDenseChoices() const {
    // The selection's signals can arrive after the catalogue has changed but before the pairing is updated.
    std::vector<ItemId> choices = denseChoices_;
    std::erase_if(choices, [this](ItemId id) { return !workspace_.getItem(id); });
    return choices;
}

void Comparison::selectDenseItem(ItemId id) {
    dense_.load(id);
}

void Comparison::measureCoherence() {
    coherenceQuery_.cancel();
    coherence_ = {};
    emit coherenceChanged();
    const SpacePtr& space = sparse_.getSpace();
    if (!space || !sparse_.getItem() || sparse_.getItem()->metadata->views.size() < 2)
        return;

    const auto measure = [space, project = workspace_.getProject(),
                          sources =
                              findViewSources(workspace_.getCatalogue(), *sparse_.getItem())](const TaskContext& task) {
        ViewCoherence coherence;
        for (std::size_t v = 0; v < sources.size(); ++v) {
            if (sources[v] == 0)
                continue;
            const ResultPtr source = project->getResult(sources[v], task);
            coherence.views.push_back(project->getItem(sources[v]).name);
            coherence.values.push_back(computeViewCoherence(*source->vectors, space->result->model->views[v].normalizer,
                                                            space->getVectors().words(), space->top, task));
        }
        return coherence;
    };
    coherenceQuery_.run(
        measure,
        [this](ViewCoherence coherence) {
            coherence_ = std::move(coherence);
            emit coherenceChanged();
        },
        [this](const QString& message) { emit workspace_.noted(tr("Coherence is not shown: %1").arg(message)); });
}

} // namespace sparselens
