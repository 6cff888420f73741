#include "core/fca/implications.h"

#include "core/fca/derivation.h"

#include <algorithm>
#include <bit>

namespace sparselens {
namespace {

/// Visits intents and pseudo-intents in lectic order by Close-by-One, as in LinCbO (Janostik, Konecny and Krajca).
/// Every subset of a set comes before it, so the implications that apply to a set are known when it is reached.
class BasisSearch {
public:
    BasisSearch(const FormalContext& context, std::size_t minSupport, std::size_t limit, const TaskContext& task)
        : derivation_(context), minSupport_(minSupport), limit_(limit), task_(task),
          words_(derivation_.rows.getWordCount()), current_(words_), rulesWith_(context.attributes.size()) {}

    std::optional<std::vector<Implication>> run() {
        const IndexSet all = makeIndexRange(derivation_.columns.getBound());
        if (all.size() >= minSupport_)
            visit(all, 0, 0);
        if (basis_.size() > limit_)
            return std::nullopt;
        return std::move(basis_);
    }

private:
    /// One bitset word of a premise. Most premises fail at the first.
    struct PremisePart {
        std::uint64_t bits;
        std::uint32_t word;
        std::uint32_t rule;
    };

    [[nodiscard]] bool has(std::uint32_t attribute) const {
        return (current_[attribute / 64] >> attribute % 64 & 1) != 0;
    }
    void flip(std::uint32_t attribute) { current_[attribute / 64] ^= std::uint64_t(1) << attribute % 64; }

    /// False if that would add an attribute before `first`: such a set is reached on another path.
    bool addAll(IndexSpan attributes, std::uint32_t first) {
        for (const std::uint32_t attribute : attributes) {
            if (has(attribute))
                continue;
            if (attribute < first)
                return false;
            flip(attribute);
            added_.push_back(attribute);
        }
        return true;
    }

    /// Applies the rules that the attributes from `added_[next]` on may have triggered.
    bool applyRules(std::size_t next, std::uint32_t first) {
        for (; next < added_.size(); ++next) {
            for (const PremisePart& part : rulesWith_[added_[next]]) {
                if ((part.bits & ~current_[part.word]) != 0)
                    continue;
                const Implication& rule = basis_[part.rule];
                if (std::ranges::all_of(rule.premise, [&](std::uint32_t attribute) { return has(attribute); }) &&
                    (!addAll(rule.conclusion, first) || rule.support == 0))
                    return false;
            }
        }
        return true;
    }

    void record(Implication rule) {
        PremisePart largestPart{0, 0, std::uint32_t(basis_.size())};
        for (std::uint32_t word = 0; word < words_; ++word) {
            if (std::popcount(current_[word]) > std::popcount(largestPart.bits))
                largestPart = {current_[word], word, largestPart.rule};
        }
        for (const std::uint32_t attribute : rule.premise)
            rulesWith_[attribute].push_back(largestPart);
        basis_.push_back(std::move(rule));
    }

    /// The current set was closed until the attributes from `added_[fresh]` on were added.
    void visit(IndexSpan extent, std::size_t fresh, std::uint32_t first) {
        task_.throwIfCancelled();
        if (!applyRules(fresh, first))
            return;
        IndexSet premise = listSetBitIndices(current_);
        const IndexSet intent = derivation_.computeIntent(extent);
        if (intent.size() > premise.size()) {
            IndexSet conclusion = computeDifference(intent, premise);
            record({std::move(premise), std::move(conclusion), extent.size()});
            if (!addAll(intent, first))
                return;
        }
        if (intent.size() == rulesWith_.size())
            return;

        IndexLists rows;
        for (const std::uint32_t object : extent)
            rows.append(derivation_.rows.getSets()[object]);
        IndexLists extents = std::exchange(rows, {}).getTranspose(rulesWith_.size());
        for (std::uint32_t& index : extents.entries)
            index = extent[index];
        const std::size_t kept = added_.size();
        for (auto attribute = std::uint32_t(rulesWith_.size()); attribute-- > first && basis_.size() <= limit_;) {
            if (has(attribute) || extents[attribute].size() < minSupport_)
                continue;
            addAll({&attribute, 1}, 0);
            visit(extents[attribute], kept, attribute);
            for (; added_.size() > kept; added_.pop_back())
                flip(added_.back());
        }
    }

    Derivation derivation_;
    std::size_t minSupport_;
    std::size_t limit_;
    const TaskContext& task_;
    std::size_t words_;
    std::vector<std::uint64_t> current_;
    std::vector<std::uint32_t> added_;                ///< The current set, in insertion order.
    std::vector<std::vector<PremisePart>> rulesWith_; ///< By an attribute of the premise.
    std::vector<Implication> basis_;
};

} // namespace

std::optional<std::vector<Implication>> computeCanonicalBasis(const FormalContext& context, std::size_t minSupport,
                                                              std::size_t limit, const TaskContext& task) {
    task.report("Finding implications", std::nullopt);
    // A rule without support lists nearly every attribute.
    constexpr std::size_t maxEntries = 200'000'000;
    if (minSupport == 0)
        limit = std::min(limit, maxEntries / (context.attributes.size() + 1));
    auto basis = BasisSearch(context, minSupport, limit, task).run();
    if (basis) {
        std::ranges::sort(*basis, [](const Implication& a, const Implication& b) {
            if (a.support != b.support)
                return a.support > b.support;
            return a.premise.size() != b.premise.size() ? a.premise.size() < b.premise.size() : a.premise < b.premise;
        });
    }
    return basis;
}

} // namespace sparselens
