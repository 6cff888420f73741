#include "core/fca/covers.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/fca/mining/search.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace sparselens {
namespace {

std::vector<std::uint64_t> makeRandomKeys(std::size_t count) {
    Random random(count);
    std::vector<std::uint64_t> keys(count);
    std::ranges::generate(keys, [&] { return random.drawBits(); });
    return keys;
}

/// Finds concepts by the sum of their attributes' keys.
class IntentTable {
public:
    IntentTable(const IndexLists& intents, std::size_t attributes)
        : keys_(makeRandomKeys(attributes)), slots_(std::bit_ceil(2 * intents.size() + 1)) {
        for (std::size_t index = 0; index < intents.size(); ++index) {
            const std::uint64_t hash = computeHash(intents[index]);
            std::size_t slot = hash;
            while (slots_[slot &= slots_.size() - 1].next != 0)
                ++slot;
            slots_[slot] = {std::uint32_t(hash >> 32), std::uint32_t(index + 1)};
        }
    }

    [[nodiscard]] std::uint64_t getKey(std::uint32_t attribute) const { return keys_[attribute]; }
    [[nodiscard]] std::uint64_t computeHash(IndexSpan intent) const {
        std::uint64_t hash = 0;
        for (const std::uint32_t attribute : intent)
            hash += keys_[attribute];
        return hash;
    }

    template <class Matches>
    [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t hash, Matches matches) const {
        for (std::size_t slot = hash; slots_[slot &= slots_.size() - 1].next != 0; ++slot) {
            if (slots_[slot].tag == hash >> 32 && matches(slots_[slot].next - 1))
                return slots_[slot].next - 1;
        }
        return std::nullopt;
    }

private:
    struct Slot {
        std::uint32_t tag = 0;
        std::uint32_t next = 0; ///< The concept index + 1, or 0 for an empty slot.
    };

    std::vector<std::uint64_t> keys_;
    std::vector<Slot> slots_;
};

/// The intersection of a concept's extent with an attribute's. Equal intersections have the same mark.
struct Cut {
    std::uint32_t support;
    std::uint64_t mark;
    std::uint32_t attribute;

    auto operator<=>(const Cut&) const = default;
};

/// Read-only data shared by all tasks.
struct CoverSearch {
    const Derivation& derivation;
    const Lattice& concepts;
    std::size_t minSupport;
    IntentTable table{concepts.intents, derivation.rows.getBound()};
    std::vector<std::uint64_t> objectKeys = makeRandomKeys(derivation.columns.getBound());
    std::size_t maxRowLength = 0;
    IndexSet frequent = {};             ///< Attributes.
    std::size_t bitsPayFrom = SIZE_MAX; ///< The support at or above which bitset intersection is faster.
};

/// Lindig's test: attributes with the same intersection with a concept's extent yield a lower neighbour if and only if
/// their union with its intent is an intent.
class CoverFinder {
public:
    explicit CoverFinder(const CoverSearch& search) : search_(search), sums_(search.derivation.rows.getBound()) {}

    void appendCovers(std::size_t index, std::vector<std::uint32_t>& covers) {
        const Lattice& concepts = search_.concepts;
        const IndexSpan intent = concepts.intents[index];
        const std::uint32_t support = concepts.supports[index];
        cuts_.clear();
        // Most concepts of a context with short rows have a whole row as their intent, and need no extent.
        const bool hasCuts = support > search_.minSupport && intent.size() < search_.maxRowLength;
        if (hasCuts && support >= search_.bitsPayFrom)
            cutByBits(intent, support);
        else if (hasCuts)
            cutByRows(intent, support);
        std::ranges::sort(cuts_);

        const auto start = std::ptrdiff_t(covers.size());
        const std::uint64_t intentHash = search_.table.computeHash(intent);
        for (std::size_t first = 0, end = 0; first < cuts_.size(); first = end) {
            std::uint64_t hash = intentHash;
            for (; end < cuts_.size() && cuts_[end].mark == cuts_[first].mark; ++end)
                hash += search_.table.getKey(cuts_[end].attribute);
            const auto cover = search_.table.find(hash, [&](std::uint32_t other) {
                return concepts.intents[other].size() == intent.size() + end - first &&
                       search_.table.computeHash(concepts.intents[other]) == hash;
            });
            if (cover)
                covers.push_back(*cover);
        }
        std::sort(covers.begin() + start, covers.end());
        if (cuts_.empty() && support > 0 && concepts.supports.back() == 0)
            covers.push_back(std::uint32_t(concepts.size() - 1));
    }

private:
    void cutByRows(IndexSpan intent, std::uint32_t support) {
        for (const std::uint32_t object : search_.derivation.computeExtent(intent)) {
            const std::uint64_t key = search_.objectKeys[object];
            for (const std::uint32_t attribute : search_.derivation.rows.getSets()[object]) {
                Sum& sum = sums_[attribute];
                if (sum.objects++ == 0)
                    touched_.push_back(attribute);
                sum.keys += key;
            }
        }
        for (const std::uint32_t attribute : touched_) {
            const Sum sum = std::exchange(sums_[attribute], {});
            if (sum.objects >= search_.minSupport && sum.objects < support)
                cuts_.push_back({std::uint32_t(sum.objects), sum.keys, attribute});
        }
        touched_.clear();
    }

    void cutByBits(IndexSpan intent, std::uint32_t support) {
        const SetFamily& columns = search_.derivation.columns;
        columns.intersectBitsets(intent, extent_);
        for (const std::uint32_t attribute : computeDifference(search_.frequent, intent)) {
            const std::uint64_t* bits = columns.toBits(attribute);
            const std::uint32_t left = mining::countCommonBits(extent_.data(), bits, extent_.size());
            if (left < search_.minSupport || left == support)
                continue;
            const auto same = std::ranges::find_if(cuts_, [&](const Cut& cut) {
                return cut.support == left && haveSameExtent(bits, columns.toBits(cut.attribute));
            });
            cuts_.push_back({left, same == cuts_.end() ? attribute : same->mark, attribute});
        }
    }

    [[nodiscard]] bool haveSameExtent(const std::uint64_t* first, const std::uint64_t* second) const {
        for (std::size_t i = 0; i < extent_.size(); ++i) {
            if (((first[i] ^ second[i]) & extent_[i]) != 0)
                return false;
        }
        return true;
    }

    struct Sum {
        std::uint64_t objects = 0;
        std::uint64_t keys = 0;
    };

    const CoverSearch& search_;
    std::vector<Sum> sums_; ///< By attribute.
    std::vector<std::uint32_t> touched_;
    std::vector<std::uint64_t> extent_;
    std::vector<Cut> cuts_;
};

/// Joins the lists that `fill` makes for consecutive blocks of concepts.
IndexLists collectListsByBlock(std::size_t count, const TaskContext& task,
                               const std::function<void(std::size_t, std::size_t, IndexLists&)>& fill) {
    const std::size_t blockSize = std::max<std::size_t>(count / 2048, 64);
    std::vector<IndexLists> blocks(count / blockSize + 1);
    std::mutex mutex;
    std::size_t done = 0;
    std::size_t edges = 0;
    forEachBlockInParallel(count, blockSize, [&](std::size_t begin, std::size_t end) {
        IndexLists& block = blocks[begin / blockSize];
        fill(begin, end, block);
        const std::scoped_lock lock(mutex);
        edges += block.entries.size();
        if (edges > maxStoredIndices)
            throw mining::LimitExceeded{};
        task.report("Linking concepts", double(done += end - begin) / double(count));
    });
    IndexLists all;
    all.entries.reserve(edges);
    for (IndexLists& block : blocks)
        all.append(std::exchange(block, {}));
    return all;
}

} // namespace

IndexLists computeIcebergCovers(const Derivation& derivation, const Lattice& concepts, std::size_t minSupport,
                                const TaskContext& task) {
    CoverSearch search{derivation, concepts, std::max<std::size_t>(minSupport, 1)};
    const SetFamily& columns = derivation.columns;
    for (std::size_t object = 0; object < columns.getBound(); ++object)
        search.maxRowLength = std::max(search.maxRowLength, derivation.rows.getSets()[object].size());
    search.frequent = makeIndexRange(derivation.rows.getBound());
    std::erase_if(search.frequent,
                  [&](std::uint32_t column) { return columns.getSets()[column].size() < search.minSupport; });
    const auto hasBits = [&](std::uint32_t column) { return columns.toBits(column) != nullptr; };
    if (!search.frequent.empty() && std::ranges::all_of(search.frequent, hasBits)) {
        const double rowLength = double(columns.getSets().entries.size()) / double(columns.getBound());
        search.bitsPayFrom =
            1 + std::size_t(double(search.frequent.size() * (columns.getWordCount() + 16)) / (2 * rowLength));
    }
    return collectListsByBlock(concepts.size(), task, [&](std::size_t begin, std::size_t end, IndexLists& covers) {
        CoverFinder finder(search);
        for (std::size_t index = begin; index < end; ++index) {
            task.throwIfCancelled();
            finder.appendCovers(index, covers.entries);
            covers.endList();
        }
    });
}

IndexLists computeCoverRelation(const IndexLists& intents, std::size_t attributes, const TaskContext& task) {
    const SetFamily conceptsWith(intents.getTranspose(attributes), intents.size());
    const auto fill = [&](std::size_t begin, std::size_t end, IndexLists& covers) {
        // By concept: the last one for which it was found to lie below a cover.
        std::vector<std::size_t> passedFor(intents.size(), SIZE_MAX);
        for (std::size_t index = begin; index < end; ++index) {
            for (const std::uint32_t below : conceptsWith.intersectSets(intents[index])) {
                if (below == index || passedFor[below] == index)
                    continue;
                task.throwIfCancelled();
                covers.entries.push_back(below);
                for (const std::uint32_t further : conceptsWith.intersectSets(intents[below]))
                    passedFor[further] = index;
            }
            covers.endList();
        }
    };
    try {
        return collectListsByBlock(intents.size(), task, fill);
    } catch (const mining::LimitExceeded&) {
        throw Error("the cover relation of these concepts exceeds the limit on the number of edges");
    }
}

} // namespace sparselens
