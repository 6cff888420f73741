#pragma once

#include "core/eval/candidate.h"
#include "core/steps/common/evaluation_data.h"
#include "core/steps/common/score_tables.h"

namespace sparselens {

// Helpers for evaluations of models against human or brain data. Their inputs are the models, and they read the data
// themselves. docs/evaluation.md lists what each reports.

/// How models are scored on `data`. A kind leaves the draw counts that it does not use unset.
struct EvaluationSettings {
    EvaluationData data;
    /// One for each model, or none. Unset means `none`, except where scale changes the result:
    /// chooseScaleSafeNormalization() for "norms", and chooseNormalization() for a refit.
    std::vector<std::optional<Normalization>> normalizations = {};
    std::uint64_t seed = 0;
    std::optional<std::size_t> resamples = {};
    std::optional<std::size_t> permutations = {};
    std::optional<std::size_t> shuffles = {};
    /// For "dimensions": the inputs are dense views, which are refitted with this dimension count. Unset: the first
    /// input is compared with the others unchanged.
    std::optional<std::size_t> refit = {};
};

Step makeEvaluationStep(const StepDescriptor& kind, const EvaluationSettings& settings);
Json serializeEvaluation(const EvaluationSettings& settings);
EvaluationSettings parseEvaluationSettings(const Json& stored);

/// Adds the positional `files`, with `normalize`, `seed` and `data_member`.
void describeEvaluation(ParameterList& list, EvaluationSettings& settings, std::string filesName,
                        std::string filesHelp);
Parameter& addResamples(ParameterList& list, EvaluationSettings& settings);

/// The maximum number of resamples, permutations or shuffles.
inline constexpr std::size_t maxDrawCount = 1'000'000;

inline constexpr InputGroup evaluatedInput{"VECTORS", "A file of vectors, or a MODEL"};
inline constexpr InputGroup comparedInputs{"--with", "Another model, scored on the same items", 0, unlimitedCount};

using ChooseNormalization = Normalization (*)(const Embedding& vectors);

/// `chooseDefault` applies to inputs for which the settings specify no normalisation. Null means `none`.
std::vector<Candidate> makeCandidates(std::span<const Input> inputs, const EvaluationSettings& settings,
                                      ChooseNormalization chooseDefault = nullptr);

/// The base of an evaluation's report.
struct EvaluationReport : ModelsReport {
    std::optional<std::vector<std::string>> normalize = {}; ///< By model. Release 0.1.0 did not store it.

    void setModels(std::span<const Candidate> candidates);
};
SPARSELENS_DERIVED_JSON_FIELDS(EvaluationReport, ModelsReport, normalize)

} // namespace sparselens
