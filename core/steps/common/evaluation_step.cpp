#include "core/steps/common/evaluation_step.h"

#include "core/base/text.h"
#include "core/steps/common/view_settings.h"

namespace sparselens {
namespace {

/// Every member. A sweep stores draw counts of zero for each of its evaluations, whatever its kind.
void describeStoredEvaluation(ParameterList& list, EvaluationSettings& settings) {
    describeEvaluation(list, settings, {}, {});
    describePairsReading(list, settings.data);
    describeNormsReading(list, settings.data);
    describeRdmReading(list, settings.data);
    addResamples(list, settings);
    list.add("shuffles", settings.shuffles, {});
    list.add("refit", settings.refit, {});
    list.add("permutations", settings.permutations, {});
}

} // namespace

void describeEvaluation(ParameterList& list, EvaluationSettings& settings, std::string filesName,
                        std::string filesHelp) {
    list.add("files", settings.data.files, std::move(filesHelp)).setOptionNames(std::move(filesName)).setRequired();
    addNormalizations(list, settings.normalizations, "none, except where scale changes the score");
    list.add("seed", settings.seed, "Of the random draws");
    describeDataMember(list, settings.data);
}

Parameter& addResamples(ParameterList& list, EvaluationSettings& settings) {
    return list.add("resamples", settings.resamples, "For intervals and paired tests").setRange(0, maxDrawCount);
}

Json serializeEvaluation(const EvaluationSettings& settings) {
    EvaluationSettings expanded = settings;
    expanded.data.files = expandDirectories(settings.data.files);
    return writeArguments(describeStoredEvaluation, expanded);
}

Step makeEvaluationStep(const StepDescriptor& kind, const EvaluationSettings& settings) {
    return {std::string(kind.name), serializeEvaluation(settings)};
}

EvaluationSettings parseEvaluationSettings(const Json& stored) {
    return readArguments(describeStoredEvaluation, stored);
}

std::vector<Candidate> makeCandidates(std::span<const Input> inputs, const EvaluationSettings& settings,
                                      ChooseNormalization chooseDefault) {
    if (inputs.empty() || settings.data.files.empty())
        throw Error("an evaluation requires at least 1 model and 1 data file");
    if (std::max({settings.resamples, settings.permutations, settings.shuffles}) > maxDrawCount)
        throw Error("the number of resamples, permutations or shuffles exceeds the limit of 1,000,000");
    std::vector<Candidate> candidates;
    for (std::size_t m = 0; m < inputs.size(); ++m) {
        const EmbeddingPtr& vectors = getVectors(inputs[m]);
        const std::optional<Normalization> specified =
            m < settings.normalizations.size() ? settings.normalizations[m] : std::nullopt;
        candidates.push_back({sanitizeUtf8(inputs[m].name), vectors,
                              specified       ? *specified
                              : chooseDefault ? chooseDefault(*vectors)
                                              : Normalization::None});
    }
    return candidates;
}

void EvaluationReport::setModels(std::span<const Candidate> candidates) {
    models.clear();
    normalize.emplace();
    for (const Candidate& candidate : candidates) {
        models.push_back(candidate.name);
        normalize->emplace_back(getName(candidate.normalization));
    }
}

} // namespace sparselens
