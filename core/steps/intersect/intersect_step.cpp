#include "core/steps/intersect/intersect_step.h"

#include "core/steps/common/vector_results.h"
#include "core/transform/combine.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

void describeIntersect(ParameterList& list, IntersectSettings& settings) {
    list.add("keep", settings.keep, "The input whose vectors are kept, from 1")
        .setRange(1)
        .setUnit("N")
        .setAlwaysStored();
}

void validateIntersect(const IntersectSettings& settings, std::size_t inputCount) {
    if (settings.keep < 1 || settings.keep > inputCount)
        throw ParameterError(fmt::format("`keep` must be from 1 to {}, not {}", inputCount, settings.keep));
}

Result runIntersect(const IntersectSettings& settings, std::span<const Input> inputs, const TaskContext& task) {
    task.report("Matching words", std::nullopt);
    const std::vector<SourceSpace> spaces = getSpaces(inputs, 2);
    validateIntersect(settings, spaces.size());
    const std::size_t kept = settings.keep - 1;
    const SharedWords shared = findSharedWords(spaces);
    // Joining a single space selects its rows under the shared spelling.
    Result result =
        makeVectorsResult(concatenateSpaces({&spaces[kept], 1}, {shared.words, {shared.rows[kept]}, {}}, task));
    reportLosses(result, spaces, shared);
    result.arrays["lost"] = shared.lost[kept];
    return result;
}

} // namespace

const StepDescriptor intersectKind = defineStep<IntersectSettings>(
    {.name = "intersect",
     .version = 2,
     .title = "Vectors of shared words",
     .command = "derive intersect",
     .summary = "Keep the words that all inputs have, and show what is lost",
     .inputs = {{"VECTORS", "Two or more files of vectors, or MODELs", 2, unlimitedCount}},
     .output = StepOutput::Vectors,
     .formatSummary = formatLosses},
    {.describe = describeIntersect, .run = runIntersect, .validate = validateIntersect});

Step makeIntersectStep(std::size_t keptIndex) {
    return {std::string(intersectKind.name), writeArguments(describeIntersect, {keptIndex + 1})};
}

IntersectSettings parseIntersectSettings(const Json& stored) {
    return readArguments(describeIntersect, stored);
}

const Lexicon& getLostWords(const Result& result) {
    return getStoredArray<Lexicon>(result, "lost");
}

} // namespace sparselens
