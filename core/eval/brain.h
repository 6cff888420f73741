#pragma once

#include "core/eval/bootstrap.h"
#include "core/eval/rdms.h"

#include <array>

namespace sparselens {

/// The ways to correlate two RDMs.
enum class RsaMeasure { Spearman, RhoA, Pearson, TauA };
inline constexpr std::array<std::string_view, 4> rsaMeasureNames{"spearman", "rho_a", "pearson", "tau_a"};
using ByMeasure = std::array<double, rsaMeasureNames.size()>;

inline constexpr std::size_t defaultBrainPermutations = 10'000;
inline constexpr std::size_t defaultBrainResamples = 1'000;

struct BrainOptions {
    /// Unset, these are the defaults, or fewer for RDMs of many hundred words.
    std::optional<std::size_t> permutations;
    std::optional<std::size_t> resamples;
    std::uint64_t seed = 0;
};

/// One model against one participant, or its mean over several.
struct BrainScore {
    Resampled twoVsTwo;
    Resampled spearman;
    ByMeasure rsa{};
    double p = 1; ///< Of Spearman's rho, by permuting the words.
};

/// The expected performance of the true model, given the variability between participants.
struct NoiseCeiling {
    ByMeasure lower{}; ///< Each participant against the mean of the others.
    ByMeasure upper{}; ///< Each participant against the mean of all.
};

struct ParticipantGroup {
    std::string name;
    std::vector<std::size_t> members;
    std::vector<BrainScore> means;       ///< By model.
    std::optional<NoiseCeiling> ceiling; ///< It needs two participants.
};

struct BrainScores {
    std::shared_ptr<const Lexicon> words; ///< Those that every model and participant has.
    std::size_t wordsTotal = 0;           ///< The largest word count of any participant.
    std::size_t maskedCells = 0;          ///< Missing in some RDM, and so left out of all.
    std::size_t permutations = 0;
    std::size_t resamples = 0;
    std::vector<std::vector<BrainScore>> scores; ///< By model, then participant. Words are resampled.
    /// Each named group and then, if there are several, all participants. Means of several resample the participants.
    std::vector<ParticipantGroup> groups;
    DoubleMatrix secondLevel; ///< Spearman's rho among the RDMs of the models and then the participants.
    std::vector<Warning> warnings;
};

BrainScores scoreBrain(std::span<const Candidate> candidates, std::span<const Rdm> participants,
                       const BrainOptions& options, const TaskContext& task = {});

} // namespace sparselens
