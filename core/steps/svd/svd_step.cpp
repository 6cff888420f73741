#include "core/steps/svd/svd_step.h"

#include "core/steps/common/vector_results.h"
#include "core/steps/common/view_settings.h"
#include "core/transform/svd.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

void describeSvd(ParameterList& list, SvdSettings& settings) {
    list.add("dimensions", settings.dimensions, "How many to keep").setRange(1).setUnit("K").setRequired();
    list.add(normalizeKey, settings.normalization, "The normalisation of the input", normalizationNames)
        .setDefaultText("word or columns if dense, none if sparse");
}

Result runSvd(const SvdSettings& settings, std::span<const Input> inputs, const TaskContext& task) {
    const EmbeddingPtr vectors = getSpaces(inputs).front().vectors;
    const Normalization normalization = settings.normalization.value_or(chooseScaleSafeNormalization(*vectors));
    ReducedSpace svd = reduceBySvd(*vectors, settings.dimensions, normalization, task);
    Result result = makeVectorsResult(std::move(svd.vectors));
    result.report.update({{"singular_values", svd.singularValues},
                          {"kept_variance", svd.keptVariance},
                          {"normalize", getName(normalization)}});
    return result;
}

std::string formatSvdSummary(const Json& report) {
    return fmt::format("The dimensions keep {:.1f}% of the sum of squares\n",
                       100 * report.at("kept_variance").get<double>());
}

} // namespace

const StepDescriptor svdKind =
    defineStep<SvdSettings>({.name = "svd",
                             .version = 5,
                             .title = "Truncated SVD",
                             .command = "derive svd",
                             .summary = "Keep the leading dimensions of a singular value decomposition",
                             .inputs = {{"VECTORS", "A file of vectors, or a MODEL"}},
                             .output = StepOutput::Vectors,
                             .formatSummary = formatSvdSummary},
                            {describeSvd, runSvd});

Step makeSvdStep(std::size_t dimensions, std::optional<Normalization> normalization) {
    return {std::string(svdKind.name), writeArguments(describeSvd, {dimensions, normalization})};
}

SvdSettings parseSvdSettings(const Json& stored) {
    return readArguments(describeSvd, stored);
}

} // namespace sparselens
