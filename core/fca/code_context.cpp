#include "core/fca/code_context.h"

#include "core/fca/lattice.h"
#include "core/inspect/dimensions.h"

#include <algorithm>

namespace sparselens {

FormalContext makeContextFromCodes(const Embedding& codes, const CodeScaling& scaling, const TaskContext& task) {
    FormalContext context;
    std::vector<bool> isUsed(codes.getDimensionCount());
    for (const std::uint32_t row : scaling.rows ? *scaling.rows : makeIndexRange(codes.getRowCount())) {
        task.throwIfCancelled();
        context.objects.append(codes.words()[row]);
        IndexSet crosses;
        for (const auto [dimension, value] : listWordDimensions(codes, row)) {
            if (value <= float(scaling.threshold) || crosses.size() == scaling.topK)
                break;
            if (!scaling.dimensions || std::ranges::binary_search(*scaling.dimensions, dimension)) {
                crosses.push_back(std::uint32_t(dimension));
                isUsed[dimension] = true;
            }
        }
        std::ranges::sort(crosses);
        context.rows.append(crosses);
    }
    std::vector<std::uint32_t> indices(codes.getDimensionCount());
    for (const std::uint32_t dimension : scaling.dimensions.value_or(makeIndexRange(codes.getDimensionCount()))) {
        if (scaling.dimensions || isUsed[dimension])
            indices[dimension] = std::uint32_t(context.attributes.append(std::to_string(dimension)));
    }
    for (std::uint32_t& entry : context.rows.entries)
        entry = indices[entry];
    return context;
}

std::size_t chooseTopKForLatticeSize(const Embedding& codes, CodeScaling scaling, std::size_t concepts,
                                     const TaskContext& task) {
    std::uint64_t countBefore = 0;
    std::size_t crossesBefore = 0;
    for (std::size_t k = 1;; ++k) {
        scaling.topK = k;
        const FormalContext context = makeContextFromCodes(codes, scaling, task);
        if (context.rows.entries.size() == crossesBefore)
            return std::max<std::size_t>(k - 1, 1);
        const auto count = countConcepts(context, 0, concepts * concepts, task);
        if (!count || *count >= concepts)
            return k == 1 || (count && *count * countBefore <= concepts * concepts) ? k : k - 1;
        countBefore = *count;
        crossesBefore = context.rows.entries.size();
    }
}

} // namespace sparselens
