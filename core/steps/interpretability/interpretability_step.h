#pragma once

#include "core/steps/common/dimension_reports.h"

namespace sparselens {

struct InterpretabilitySettings {
    /// Whether the last input is not scored, but is the space in which the coherence of the others' top words is
    /// measured.
    bool hasReference = false;
    std::uint64_t seed = 0;
    bool isReferenceNormalized = false; ///< Otherwise the reference gets chooseScaleSafeNormalization().
};

/// DistRatio of every input, on the words that all have.
Step makeInterpretabilityStep(const InterpretabilitySettings& settings);
InterpretabilitySettings parseInterpretabilitySettings(const Json& stored);
extern const StepDescriptor interpretabilityKind;

struct InterpretabilityScores {
    std::size_t dimensions = 0;
    DimensionScores distRatioByDimension;
    Nullable<MeanEstimate> distRatio;
    // With a reference.
    std::optional<DimensionScores> coherenceByDimension = {};
    std::optional<Nullable<MeanEstimate>> coherence = {};
};
SPARSELENS_JSON_FIELDS(InterpretabilityScores, dimensions, distRatioByDimension, distRatio, coherenceByDimension,
                       coherence)

struct InterpretabilityReport : ModelsReport {
    std::size_t words = 0;
    std::vector<InterpretabilityScores> scores; ///< By model.
    std::optional<std::string> reference;
    std::optional<std::size_t> referenceWords;
};
SPARSELENS_DERIVED_JSON_FIELDS(InterpretabilityReport, ModelsReport, words, scores, reference, referenceWords)

std::vector<ResultTable> makeInterpretabilityTables(const InterpretabilityReport& report);
Report makeInterpretabilityDetails(const Result& result);

} // namespace sparselens
