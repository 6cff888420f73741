#include "core/steps/concat/concat_step.h"

#include "core/steps/common/vector_results.h"
#include "core/transform/combine.h"

#include <fmt/format.h>
#include <numeric>

namespace sparselens {
namespace {

void describeConcat(ParameterList& list, ViewArguments& arguments) {
    addWeights(list, arguments.weights)
        .setAlwaysStored()
        .setDefaultText("1 in a study; equal and summing to 1 in the command");
    addNormalizations(list, arguments.normalizations, "word or columns if dense, none if sparse");
}

Json serializeConcat(const ViewArguments& arguments) {
    return makeConcatStep(arguments.toViews()).settings;
}

ViewArguments parseConcat(const Json& stored) {
    return ViewArguments::fromViews(parseConcatParts(stored));
}

Result runConcat(const ViewArguments& arguments, std::span<const Input> inputs, const TaskContext& task) {
    std::vector<SourceSpace> spaces = getSpaces(inputs, 2);
    const std::vector<ViewSettings> parts = arguments.toViews();
    if (parts.size() != spaces.size())
        throw ParameterError(
            fmt::format("`parts` requires one entry for each of {} inputs, got {}", spaces.size(), parts.size()));
    for (std::size_t s = 0; s < spaces.size(); ++s) {
        spaces[s].weight = parts[s].weight;
        spaces[s].normalization = parts[s].normalization.value_or(chooseScaleSafeNormalization(*spaces[s].vectors));
        if (!std::isfinite(spaces[s].weight) || spaces[s].weight < 0)
            throw ParameterError(fmt::format("`weight` must be finite and at least 0, not {}", spaces[s].weight));
    }
    const SharedWords shared = findSharedWords(spaces);
    Result result = makeVectorsResult(concatenateSpaces(spaces, shared, task));
    reportLosses(result, spaces, shared);
    const std::vector<double> fractions = computeVarianceFractions(spaces, *result.vectors);
    if (!(std::reduce(fractions.begin(), fractions.end()) > 0))
        throw Error("the weighted vectors are all zero, or overflow 32-bit floats");
    for (std::size_t s = 0; s < spaces.size(); ++s) {
        result.report["inputs"][s].update({{"share", fractions[s]}, {"normalize", getName(spaces[s].normalization)}});
        if (fractions[s] > 0.9 && spaces[s].normalization == Normalization::None) {
            result.warnings.push_back(
                {spaces[s].name,
                 fmt::format("it is not normalised, and makes up {:.0f}% of the result's sum of squares",
                             100 * fractions[s])});
        }
    }
    return result;
}

} // namespace

const StepDescriptor concatKind = defineStep<ViewArguments>(
    {.name = "concat",
     .version = 2,
     .title = "Concatenated vectors",
     .command = "derive concat",
     .summary = "Join the weighted vectors of shared words",
     .inputs = {{"VECTORS", "Two or more files of vectors, or MODELs", 2, unlimitedCount}},
     .output = StepOutput::Vectors,
     .formatSummary = formatLosses},
    {.describe = describeConcat, .run = runConcat, .serialize = serializeConcat, .parse = parseConcat});

Step makeConcatStep(const std::vector<ViewSettings>& views) {
    return {std::string(concatKind.name), {{"parts", serializeViews(views)}}};
}

std::vector<ViewSettings> parseConcatParts(const Json& stored) {
    return parseViews(stored.at("parts"));
}

} // namespace sparselens
