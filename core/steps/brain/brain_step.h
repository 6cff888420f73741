#pragma once

#include "core/eval/brain.h"
#include "core/figure/rdm_figures.h"
#include "core/steps/common/evaluation_step.h"

namespace sparselens {

/// Arrays: "words" (those scored) and, for participant p, "p/items" and "p/distances".
extern const StepDescriptor brainKind;

/// ByMeasure with named members.
struct RsaValues {
    double spearman = 0;
    double rhoA = 0;
    double pearson = 0;
    double tauA = 0;

    [[nodiscard]] ByMeasure toArray() const { return {spearman, rhoA, pearson, tauA}; }
};
SPARSELENS_JSON_FIELDS(RsaValues, spearman, rhoA, pearson, tauA)

struct BrainEstimates {
    Estimate twoVsTwo;
    Estimate rsa;
    RsaValues measures;
    double p = 1;
};
SPARSELENS_JSON_FIELDS(BrainEstimates, twoVsTwo, rsa, measures, p)

struct ParticipantScores {
    std::string name;
    std::string group;
    std::string kind;                        ///< One of rdmKindNames.
    std::vector<BrainEstimates> scores = {}; ///< By model.
};
SPARSELENS_JSON_FIELDS(ParticipantScores, name, group, kind, scores)

struct BrainDifferences {
    std::vector<ModelDifference> twoVsTwo;
    std::vector<ModelDifference> rsa;
};
SPARSELENS_JSON_FIELDS(BrainDifferences, twoVsTwo, rsa)

struct GroupScores {
    std::string name;
    std::vector<std::size_t> members;
    std::vector<BrainEstimates> scores = {}; ///< By model.
    BrainDifferences differences = {};
    Nullable<RsaValues> ceilingLower = {};
    Nullable<RsaValues> ceilingUpper = {};
};
SPARSELENS_JSON_FIELDS(GroupScores, name, members, scores, differences, ceilingLower, ceilingUpper)

/// BrainScores describes the members.
struct BrainReport : EvaluationReport {
    std::size_t words = 0;
    std::size_t wordsTotal = 0;
    std::size_t maskedCells = 0;
    std::size_t permutations = 0;
    std::size_t resamples = 0;
    std::vector<ParticipantScores> participants = {};
    std::vector<GroupScores> groups = {};
    std::vector<std::vector<double>> secondLevel = {};
    std::optional<std::vector<std::string>> detected = {}; ///< Set if the RDMs are tables of pairs.
};
SPARSELENS_DERIVED_JSON_FIELDS(BrainReport, EvaluationReport, words, wordsTotal, maskedCells, permutations, resamples,
                               participants, groups, secondLevel, detected)

inline constexpr std::string_view participantsTableId = "participants";
inline constexpr std::array<const char*, rsaMeasureNames.size()> rsaMeasureTitles{"Spearman's ρ", "ρ-a", "Pearson's r",
                                                                                  "Kendall's τ-a"};

std::vector<ResultTable> makeBrainTables(const BrainReport& report);
Report makeBrainDetails(const Result& result);
/// The scores of each participant of a group, by one of RSA's measures or else by 2 vs. 2.
Figure makeParticipantsFigure(const BrainReport& report, std::size_t group, std::optional<RsaMeasure> measure);
/// The correlations among the RDMs of the models and the participants.
Figure makeSecondLevelFigure(const BrainReport& report);

/// The names of the mean of each group of several participants, and then of each participant.
std::vector<std::string> getParticipantNames(const BrainReport& report);
/// The same with their RDMs, over all their own items.
std::vector<RdmSource> getParticipantSources(const Result& result);

} // namespace sparselens
