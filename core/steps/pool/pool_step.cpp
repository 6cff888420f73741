#include "core/steps/pool/pool_step.h"

#include "core/base/text.h"
#include "core/steps/common/vector_results.h"
#include "core/transform/combine.h"

namespace sparselens {
namespace {

void describePool(ParameterList& list, PoolSettings& settings) {
    list.add("pool", settings.pooling, "How a word's rows are combined", poolingNames).setAlwaysStored();
    list.add("by", settings.column, "Make one vector for each value of this column")
        .setUnit("COLUMN")
        .setDefaultText("the labels");
}

Result runPool(const PoolSettings& settings, std::span<const Input> inputs, const TaskContext& task) {
    const SourceSpace space = getSpaces(inputs).front();
    const Embedding rows =
        settings.column.empty() ? *space.vectors : labelByColumn(*space.vectors, settings.column, space.name);
    Result result = makeVectorsResult(poolRows(rows, settings.pooling, task));
    result.report["rows_pooled"] = rows.getRowCount();
    if (const std::size_t omittedCount = space.vectors->getRowCount() - rows.getRowCount(); omittedCount > 0)
        result.warnings.push_back(
            {space.name, "the column is empty in " + formatCount(omittedCount, "row") + ", which are left out"});
    if (!rows.words().hasRepeats())
        result.warnings.push_back({space.name, "no word has several rows, so pooling changes nothing"});
    return result;
}

} // namespace

const StepDescriptor poolKind =
    defineStep<PoolSettings>({.name = "pool",
                              .version = 3,
                              .title = "Pooled vectors",
                              .command = "derive pool",
                              .summary = "Make one vector of the rows of each word, or of each value of a column",
                              .inputs = {{"VECTORS", "A file of vectors, or a MODEL"}},
                              .output = StepOutput::Vectors},
                             {describePool, runPool});

Step makePoolStep(const PoolSettings& settings) {
    return {std::string(poolKind.name), writeArguments(describePool, settings)};
}

PoolSettings parsePoolSettings(const Json& stored) {
    return readArguments(describePool, stored);
}

} // namespace sparselens
