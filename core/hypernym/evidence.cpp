#include "core/hypernym/evidence.h"

#include "core/base/index_lists.h"
#include "core/base/parallel.h"
#include "core/numeric/padded_algebra.h"
#include "core/numeric/products.h"

#include <cmath>
#include <set>

namespace sparselens {
namespace {

constexpr double ridgePenalty = 0.6;
/// A vote decays by a factor of e per 1/12 of cosine.
constexpr float voteSharpness = 12;

DoubleMatrix computeKernelAt(const PaddedMatrix& kernel, std::span<const std::size_t> rows,
                             std::span<const std::size_t> columns, double ridge) {
    DoubleMatrix part{rows.size(), columns.size()};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        std::ranges::transform(columns, part.getRow(i).begin(), [&](std::size_t j) { return kernel[rows[i]][j]; });
        if (ridge > 0)
            part(i, i) += ridge;
    }
    return part;
}

/// Token n-grams of a term up to n = 3, and the suffixes of its last token, such as "berry" of "blueberry".
std::set<std::string> getParts(const Term& term) {
    constexpr std::size_t shortestEnding = 4;
    constexpr std::size_t longestEnding = 30;
    std::set<std::string> parts;
    for (std::size_t first = 0; first < term.tokens.size(); ++first) {
        std::string run;
        for (std::size_t last = first; last < std::min(first + 3, term.tokens.size()); ++last) {
            run += (last == first ? "" : " ") + term.tokens[last];
            if (last - first + 1 < term.tokens.size())
                parts.insert(run);
        }
    }
    const std::string& head = term.tokens.back();
    for (std::size_t length = shortestEnding; length + 2 <= head.size() && length <= longestEnding; ++length)
        parts.insert(head.substr(head.size() - length));
    return parts;
}

float computeRarity(const Term& term, const Lexicon& words) {
    return std::log1p(float(term.headRow.value_or(2 * words.size())));
}

} // namespace

TrainingPairs::TrainingPairs(const RankerSources& sources)
    : vocabulary(sources.vocabulary), training(sources.training), directions(sources.vectors),
      kernel(directions, training.getQueries()), hypernyms(getTerms(training.getHypernyms(), directions.getWords())),
      hypernymDirections(computeTranspose(directions.compute(hypernyms))) {
    for (std::size_t h = 0; h < hypernyms.size(); ++h)
        isAllowed.push_back(!vocabulary || vocabulary->find(training.getHypernyms()[h]));
}

/// One query and its similarities.
struct Evidence::Case {
    QueryType type;
    const Term& term;
    std::span<const float> direction;
    std::span<const double> coefficients; ///< Of the ridge regression, by training query in the subset.
    const float* cosines;                 ///< By training query.
    const float* hypernymCosines;
    std::set<std::string> parts = getParts(term);
};

/// The aggregated votes of the training queries that have one hypernym.
struct Evidence::Votes {
    float ridge = 0;
    float sharedRidge = 0; ///< Training queries with many hypernyms are down-weighted.
    float neighbours = 0;
    float cosineSum = 0;
    float ofType = 0;
    // Its co-occurrence with a hypernym that is a suffix of the query, equals it, or is similar to it.
    float aboveHead = 0;
    float aboveItself = 0;
    float aboveNear = 0;
    float nearest = 0;
};

Evidence::Evidence(const TrainingPairs& trainingPairs, const PaddedMatrix& among,
                   std::vector<std::size_t> trainingQueries)
    : trainingPairs_(trainingPairs), trainingQueries_(std::move(trainingQueries)),
      ridge_(computeKernelAt(among, trainingQueries_, trainingQueries_, ridgePenalty)),
      counts_(trainingPairs.hypernyms.size()) {
    for (const std::size_t trainingQuery : trainingQueries_) {
        for (const std::uint32_t hypernym : trainingPairs.training.getGold(trainingQuery))
            ++counts_[hypernym];
    }
}

std::vector<Evidence::Votes> Evidence::computeVotes(const Case& requested) const {
    const TrainingSet& training = trainingPairs_.training;
    struct Link {
        float head = 0;
        float selfWeight = 0;
        float near = 0;
    };
    std::vector<Link> links(counts_.size());
    float nearTotal = 0;
    for (std::size_t h = 0; h < links.size(); ++h) {
        const float similarityWeight = counts_[h] > 0 ? std::exp(voteSharpness * requested.hypernymCosines[h]) : 0;
        nearTotal += similarityWeight;
        links[h].near = similarityWeight / (counts_[h] + 0.5F);
    }
    for (const std::string& part : requested.parts) {
        if (const auto h = training.findHypernym(part); h && requested.term.key.ends_with(part))
            links[*h].head = 1 / (counts_[*h] + 0.5F);
    }
    if (const auto h = training.findHypernym(requested.term.key))
        links[*h].selfWeight = 1 / (counts_[*h] + 0.5F);

    std::vector<Votes> votes(counts_.size());
    float neighbourTotal = 1e-20F;
    float typeTotal = 1e-20F;
    for (std::size_t t = 0; t < trainingQueries_.size(); ++t) {
        const std::vector<std::uint32_t>& gold = training.getGold(trainingQueries_[t]);
        const float cosine = requested.cosines[trainingQueries_[t]];
        const float sameType =
            training.getQueries()[trainingQueries_[t]].type == training.getTrainedType(requested.type);
        const float neighbour = sameType * std::exp(voteSharpness * cosine);
        const auto ridge = float(requested.coefficients[t]);
        const float sharedRidge = ridge / std::sqrt(float(gold.size()));
        neighbourTotal += neighbour;
        typeTotal += sameType;
        Link linked;
        for (const std::uint32_t h : gold)
            linked = {linked.head + links[h].head, linked.selfWeight + links[h].selfWeight,
                      linked.near + links[h].near};
        for (const std::uint32_t h : gold) {
            Votes& vote = votes[h];
            vote = {vote.ridge + ridge,
                    vote.sharedRidge + sharedRidge,
                    vote.neighbours + neighbour,
                    vote.cosineSum + cosine,
                    vote.ofType + sameType,
                    vote.aboveHead + linked.head,
                    vote.aboveItself + linked.selfWeight,
                    vote.aboveNear + linked.near,
                    std::max(vote.nearest, cosine)};
        }
    }
    for (Votes& vote : votes) {
        vote.neighbours /= neighbourTotal;
        vote.ofType /= typeTotal;
        vote.aboveNear /= nearTotal;
    }
    return votes;
}

std::vector<Proposal> Evidence::generateProposals(const Case& requested) const {
    const std::vector<Votes> votes = computeVotes(requested);
    std::set<std::size_t> selected;
    for (const auto& [source, count] :
         {std::pair{&Votes::ridge, 50}, {&Votes::neighbours, 15}, {&Votes::aboveNear, 15}, {&Votes::aboveHead, 15}}) {
        Best best(count);
        for (std::size_t h = 0; h < votes.size(); ++h) {
            if ((source == &Votes::ridge || votes[h].*source > 1e-4F) && counts_[h] > 0 && trainingPairs_.isAllowed[h])
                best.insert({h, votes[h].*source});
        }
        for (const Scored& hypernym : best.take())
            selected.insert(hypernym.index);
    }

    const Lexicon& words = trainingPairs_.directions.getWords();
    const float bestRidge = std::max(std::ranges::max(votes, {}, &Votes::ridge).ridge, 0.01F);
    std::vector<Proposal> proposals;
    const auto add = [&](std::string_view spelling, const Term& term, const Votes& vote, float count, float cosine) {
        const bool isPart = requested.parts.contains(term.key);
        proposals.push_back({std::string(spelling),
                             {vote.ridge,
                              vote.sharedRidge,
                              std::log(std::max(vote.ridge, 0.0F) + 0.02F),
                              vote.ridge / bestRidge,
                              bestRidge,
                              vote.neighbours,
                              vote.nearest,
                              vote.cosineSum / std::max(count, 1.0F),
                              std::log1p(count),
                              std::log(vote.ofType + 1e-4F),
                              float(count > 0),
                              vote.aboveHead,
                              vote.aboveItself,
                              vote.aboveNear,
                              cosine,
                              float(isPart),
                              float(isPart && requested.term.key.ends_with(term.key)),
                              float(term.key == requested.term.key),
                              float(term.tokens.back() == requested.term.tokens.back()),
                              computeRarity(term, words),
                              computeRarity(requested.term, words),
                              float(term.tokens.size() > 1),
                              float(requested.term.tokens.size() > 1),
                              float(trainingPairs_.training.getTrainedType(requested.type) == QueryType::Entity)}});
    };
    for (const std::string& part : requested.parts) {
        // A hypernym that no training query in the subset has is treated as unseen.
        if (const auto h = trainingPairs_.training.findHypernym(part); h && counts_[*h] > 0) {
            if (trainingPairs_.isAllowed[*h])
                selected.insert(*h);
            continue;
        }
        const Term term(part, words);
        if (trainingPairs_.vocabulary ? trainingPairs_.vocabulary->find(part).has_value() : term.headRow.has_value()) {
            const PaddedMatrix direction = trainingPairs_.directions.compute({&term, 1});
            add(part, term, {}, 0, kernels::dot(direction[0], requested.direction.data(), requested.direction.size()));
        }
    }
    for (const std::size_t h : selected)
        add(trainingPairs_.training.getHypernyms()[h], trainingPairs_.hypernyms[h], votes[h], counts_[h],
            requested.hypernymCosines[h]);
    return proposals;
}

std::vector<std::vector<Proposal>> Evidence::propose(std::span<const HypernymQuery> queries,
                                                     const TaskContext& task) const {
    std::vector<std::vector<Proposal>> proposals(queries.size());
    forEachBlockInParallel(queries.size(), 96, [&](std::size_t begin, std::size_t end) {
        const QuerySimilarities similar = trainingPairs_.kernel.compare(queries.subspan(begin, end - begin), task);
        const DoubleMatrix coefficients = ridge_.solve(
            computeKernelAt(similar.kernel, makeIndexRange<std::size_t>(end - begin), trainingQueries_, 0));
        const PaddedMatrix hypernymCosines = computeProduct(similar.directions, trainingPairs_.hypernymDirections);
        for (std::size_t i = 0; i < end - begin; ++i) {
            task.throwIfCancelled();
            proposals[begin + i] =
                generateProposals({queries[begin + i].type, similar.terms[i], similar.directions.getRow(i),
                                   coefficients.getRow(i), similar.cosines[i], hypernymCosines[i]});
        }
    });
    return proposals;
}

} // namespace sparselens
