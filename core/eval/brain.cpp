#include "core/eval/brain.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/eval/permutation.h"
#include "core/eval/rsa.h"
#include "core/eval/two_vs_two.h"
#include "core/numeric/products.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace sparselens {
namespace {

/// With fewer, the 2 vs. 2 test would correlate rows of two values.
constexpr std::size_t minWords = 5;

/// The RDMs of the models and then the participants, over the same words and cells.
struct AlignedRdms {
    std::size_t models = 0;
    std::vector<Rdm> rdms;
    std::vector<std::uint32_t> cells;
    std::vector<RdmCells> values;

    [[nodiscard]] std::size_t getParticipantCount() const { return rdms.size() - models; }
    [[nodiscard]] std::size_t getWordCount() const { return rdms.front().items->size(); }
};

std::shared_ptr<const Lexicon> findSharedWords(std::span<const Candidate> candidates,
                                               std::span<const Rdm> participants) {
    const Rdm& first = participants.front();
    const Lexicon items = getAllItems(participants, *first.items);
    for (const Rdm& other : participants) {
        if (items.size() < minWords && getAllItems({&other, 1}, *first.items).size() < first.items->size()) {
            throw Error(fmt::format("the RDMs share {}, and at least {} are required: {} has {}, but {} has {}",
                                    formatCount(items.size(), "word"), minWords, first.name,
                                    first.items->formatSample(), other.name, other.items->formatSample()));
        }
    }
    const std::vector<std::size_t> covered = findCoveredIndices(candidates, items);
    checkCoverage(covered.size(), minWords, "word", first.name, items, candidates);
    return std::make_shared<const Lexicon>(items.selectRows(covered));
}

AlignedRdms align(std::span<const Candidate> candidates, std::span<const Rdm> participants, BrainScores& result,
                  const TaskContext& task) {
    AlignedRdms aligned;
    aligned.models = candidates.size();
    for (const Candidate& candidate : candidates)
        aligned.rdms.push_back(computeCorrelationRdm(candidate, result.words, result.warnings, task));
    for (const Rdm& participant : participants) {
        aligned.rdms.push_back(alignRdm(participant, result.words));
        result.wordsTotal = std::max(result.wordsTotal, participant.items->size());
    }
    aligned.cells = getAllCells(aligned.rdms);
    const std::size_t pairs = countItemPairs(aligned.getWordCount());
    result.maskedCells = pairs - aligned.cells.size();
    if (aligned.cells.size() < minWords)
        throw Error("too few word pairs have a value in every RDM; exclude the RDMs with the most missing values");
    if (result.maskedCells > 0) {
        result.warnings.push_back({{},
                                   fmt::format("{} of {} are missing in some RDM, and are left out of all",
                                               result.maskedCells, formatCount(pairs, "pair"))});
    }
    for (const Rdm& rdm : aligned.rdms) {
        task.throwIfCancelled();
        if (aligned.values.emplace_back(gatherValues(rdm, aligned.cells)).sorted.isConstant())
            throw Error(rdm.name, "the RDM has zero variance, so its correlation is undefined");
    }
    return aligned;
}

/// The multiplicity of each pair in a resample of the words. A word is never paired with its own copy.
std::vector<float> resamplePairs(std::size_t words, std::uint64_t seed, std::size_t draw) {
    const std::vector<float> counts = drawResampleCounts(words, seed, draw);
    std::vector<float> pairs(countItemPairs(words));
    auto out = pairs.begin();
    for (std::size_t i = 0; i < words; ++i)
        out = std::transform(counts.begin() + std::ptrdiff_t(i) + 1, counts.end(), out,
                             [&](float c) { return c * counts[i]; });
    return pairs;
}

void scoreRsa(const AlignedRdms& aligned, std::uint64_t seed, BrainScores& result, const TaskContext& task) {
    std::vector<SortedValues> sorted;
    for (const RdmCells& cells : aligned.values)
        sorted.push_back(cells.sorted);
    const auto getCounts = [&](std::size_t draw) {
        std::vector<float> counts = resamplePairs(aligned.getWordCount(), seed, draw);
        std::ranges::transform(aligned.cells, counts.begin(), [&](std::uint32_t cell) { return counts[cell]; });
        counts.resize(aligned.cells.size());
        return counts;
    };
    auto rhos = bootstrapSpearman(std::span(sorted).first(aligned.models), std::span(sorted).subspan(aligned.models),
                                  result.resamples, getCounts, task);
    forEachBlockInParallel(aligned.getParticipantCount(), 1, [&](std::size_t p, std::size_t) {
        for (std::size_t m = 0; m < aligned.models; ++m) {
            task.throwIfCancelled();
            result.scores[m][p].spearman = std::move(rhos[m][p]);
            result.scores[m][p].rsa = correlate(aligned.values[m], aligned.values[aligned.models + p]);
        }
    });
}

void scoreTwoVsTwo(const AlignedRdms& aligned, std::uint64_t seed, BrainScores& result, const TaskContext& task) {
    const TwoVsTwo test(aligned.getWordCount(), aligned.cells, task);
    for (std::size_t m = 0; m < aligned.models; ++m) {
        const TwoVsTwo::Rows model = test.getRows(aligned.rdms[m]);
        std::vector<std::vector<float>> passes(aligned.getParticipantCount());
        forEachBlockInParallel(passes.size(), 1, [&](std::size_t p, std::size_t) {
            passes[p] = test.computePassRates(model, test.getRows(aligned.rdms[aligned.models + p]));
            result.scores[m][p].twoVsTwo = {std::reduce(passes[p].begin(), passes[p].end(), 0.0) /
                                                double(passes[p].size()),
                                            std::vector<double>(result.resamples)};
        });
        forEachBlockInParallel(result.resamples, 1, [&](std::size_t draw, std::size_t) {
            task.throwIfCancelled();
            const std::vector<float> counts = resamplePairs(aligned.getWordCount(), seed, draw);
            const double total = std::max(std::reduce(counts.begin(), counts.end(), 0.0), 1.0);
            for (std::size_t p = 0; p < passes.size(); ++p)
                result.scores[m][p].twoVsTwo.draws[draw] =
                    kernels::dot(counts.data(), passes[p].data(), counts.size()) / total;
        });
    }
}

std::vector<ParticipantGroup> getGroups(std::span<const Rdm> participants) {
    std::vector<ParticipantGroup> groups;
    ParticipantGroup allParticipants{"All", {}, {}, {}};
    for (std::size_t p = 0; p < participants.size(); ++p) {
        auto group = std::ranges::find(groups, participants[p].group, &ParticipantGroup::name);
        if (group == groups.end())
            group = groups.insert(group, {participants[p].group, {}, {}, {}});
        group->members.push_back(p);
        allParticipants.members.push_back(p);
    }
    // If every group is a singleton, the grouping is ignored.
    if (groups.size() == participants.size() && groups.size() > 1)
        groups.clear();
    if (groups.size() != 1)
        groups.push_back(allParticipants);
    return groups;
}

BrainScore computeMeanScore(std::span<const BrainScore> scores, std::span<const std::size_t> members,
                            std::size_t resamples, std::uint64_t seed) {
    if (members.size() == 1)
        return scores[members.front()];
    BrainScore mean{{0, std::vector<double>(resamples)}, {0, std::vector<double>(resamples)}};
    const double fraction = 1 / double(members.size());
    for (const std::size_t member : members) {
        mean.twoVsTwo.value += fraction * scores[member].twoVsTwo.value;
        mean.spearman.value += fraction * scores[member].spearman.value;
        for (std::size_t measure = 0; measure < mean.rsa.size(); ++measure)
            mean.rsa[measure] += fraction * scores[member].rsa[measure];
    }
    for (std::size_t draw = 0; draw < resamples; ++draw) {
        const std::vector<float> counts = drawResampleCounts(members.size(), seed, draw);
        for (std::size_t k = 0; k < members.size(); ++k) {
            mean.twoVsTwo.draws[draw] += fraction * counts[k] * scores[members[k]].twoVsTwo.value;
            mean.spearman.draws[draw] += fraction * counts[k] * scores[members[k]].spearman.value;
        }
    }
    return mean;
}

DoubleMatrix computeStandardRanks(std::span<const RdmCells> rdms) {
    DoubleMatrix ranks{rdms.size(), rdms.front().values.size()};
    for (std::size_t k = 0; k < rdms.size(); ++k)
        std::ranges::copy(rdms[k].sorted.computeStandardizedRanks(), ranks.getRow(k).begin());
    return ranks;
}

} // namespace

BrainScores scoreBrain(std::span<const Candidate> candidates, std::span<const Rdm> participants,
                       const BrainOptions& options, const TaskContext& task) {
    BrainScores result;
    result.words = findSharedWords(candidates, participants);
    const AlignedRdms aligned = align(candidates, participants, result, task);
    result.permutations = options.permutations.value_or(
        std::clamp<std::size_t>(1e9 / double(aligned.cells.size()), 1000, defaultBrainPermutations));
    result.resamples = options.resamples.value_or(
        std::clamp<std::size_t>(1e8 / double(aligned.cells.size()), 200, defaultBrainResamples));
    result.scores.assign(candidates.size(), std::vector<BrainScore>(participants.size()));
    task.report("RSA", std::nullopt);
    scoreRsa(aligned, options.seed, result, task);
    task.report("2 vs. 2", std::nullopt);
    scoreTwoVsTwo(aligned, options.seed, result, task);

    const std::span people = std::span(aligned.values).subspan(aligned.models);
    result.groups = getGroups(participants);
    for (ParticipantGroup& group : result.groups) {
        if (group.members.size() > 1)
            group.ceiling = computeNoiseCeiling(people, group.members);
    }
    const DoubleMatrix ranks = computeStandardRanks(people);
    for (std::size_t m = 0; m < aligned.models; ++m) {
        task.report("Permuting", double(m) / double(aligned.models));
        const Matrix permuted =
            computePermutedCorrelations(aligned.rdms[m], ranks, aligned.cells, result.permutations, options.seed, task);
        for (std::size_t p = 0; p < participants.size(); ++p)
            result.scores[m][p].p = computePermutationPValue(permuted, {&p, 1});
        for (ParticipantGroup& group : result.groups) {
            group.means.push_back(computeMeanScore(result.scores[m], group.members, result.resamples, options.seed));
            group.means.back().p = computePermutationPValue(permuted, group.members);
        }
    }
    const DoubleMatrix all = computeStandardRanks(aligned.values);
    result.secondLevel = computeRowProducts(all, all, task);
    return result;
}

} // namespace sparselens
