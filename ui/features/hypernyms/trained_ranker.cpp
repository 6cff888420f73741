#include "ui/features/hypernyms/trained_ranker.h"

namespace sparselens {

TrainedRanker::TrainedRanker(Project& project, const Item& item, const TaskContext& task)
    : result(project.getResult(item.id, task)), stored(readStoredHypernyms(*result)) {
    std::vector<Input> inputs;
    inputs.reserve(item.inputs.size());
    for (const ItemId input : item.inputs)
        inputs.push_back({item.name, project.getResult(input, task)});
    ranker = readStoredRanker(item.step.settings, *result, inputs, task);
    vectors = inputs.front().result->vectors;
    if (getPairsRanker()) {
        codes = result->model ? std::make_shared<const Space>(item.id, result)
                              : std::make_shared<const Space>(item.inputs.back(), inputs.back().result);
    }
}

} // namespace sparselens
