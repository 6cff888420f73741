// The lower part of the search, where nearly all concepts are. An attribute is a bitset of a few words, with one bit
// per row.

#include "core/fca/mining/search.h"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/fca/mining/bit_miner.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sparselens::mining::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Word = std::uint64_t;

template <std::size_t words>
struct Bits {
    Word word[words];

    HWY_INLINE Bits operator&(const Bits& other) const {
        Bits both;
        for (std::size_t i = 0; i < words; ++i)
            both.word[i] = word[i] & other.word[i];
        return both;
    }
    HWY_INLINE Bits without(const Bits& other) const {
        Bits rest;
        for (std::size_t i = 0; i < words; ++i)
            rest.word[i] = word[i] & ~other.word[i];
        return rest;
    }
    /// Without a branch, as the condition cannot be predicted.
    HWY_INLINE void add(const Bits& other, bool condition = true) {
        for (std::size_t i = 0; i < words; ++i)
            word[i] |= other.word[i] & -Word(condition);
    }
    HWY_INLINE void set(std::size_t bit) { word[bit / 64] |= Word(1) << bit % 64; }
    HWY_INLINE std::uint32_t count() const {
        std::uint32_t sum = 0;
        for (const Word part : word)
            sum += std::uint32_t(hwy::PopCount(part));
        return sum;
    }
    HWY_INLINE bool isWithin(const Bits& other) const {
        Word outside = 0;
        for (std::size_t i = 0; i < words; ++i)
            outside |= word[i] & ~other.word[i];
        return outside == 0;
    }
};

/// Whether the extent is within one of the columns.
template <std::size_t words>
HWY_INLINE bool isWithinAny(const Bits<words>& extent, const Bits<words>* columns, std::size_t count) {
    if constexpr (words == 1) {
        // The last vector over-reads into the stack; those lanes are masked.
        const hn::CappedTag<Word, 8> tag;
        const auto requested = hn::Set(tag, extent.word[0]);
        auto found = hn::FirstN(tag, 0);
        std::size_t i = 0;
        for (; i + hn::Lanes(tag) < count; i += hn::Lanes(tag))
            found = hn::Or(found, hn::Eq(hn::And(hn::LoadU(tag, columns[i].word), requested), requested));
        const auto last = hn::Eq(hn::And(hn::LoadU(tag, columns[i].word), requested), requested);
        return !hn::AllFalse(tag, hn::Or(found, hn::And(last, hn::FirstN(tag, count - i))));
    } else {
        bool found = false;
        for (std::size_t i = 0; i < count; ++i)
            found |= extent.isWithin(columns[i]);
        return found;
    }
}

/// State that is constant below the node at which the search switched to bitsets.
template <std::size_t words>
struct BitRoot {
    using Column = Bits<words>;

    std::uint32_t planeCount = 0; ///< 0 if supports are counted in rows.
    Column planes[32];            ///< Plane k has the rows whose weight has bit k.
    /// The rows that reach the minimum support by themselves.
    Column frequentRows{};
    std::size_t columns = 0;                                  ///< No node has more.
    std::size_t depth = 0;                                    ///< No path is longer.
    std::vector<std::pair<Column, std::uint32_t>> attributes; ///< The candidates, if concepts are stored.

    HWY_INLINE std::uint32_t computeSupport(const Column& extent) const {
        std::uint32_t sum = 0;
        for (std::uint32_t k = 0; k < planeCount; ++k)
            sum += (extent & planes[k]).count() << k;
        return sum;
    }
};

/// A node is a run of columns: the excluded ones, then the candidates by ascending support, none of which is a repeat.
/// Columns of a single row have no branches below them, so they are counted all at once and never listed.
template <std::size_t words, bool weighted>
class BitMiner {
public:
    using Column = Bits<words>;

    BitMiner(const BitRoot<words>& root, Search& search, Worker& worker)
        : root_(root), search_(search), worker_(worker), minSupport_(search.minSupport), stores_(search.stores) {
        const std::size_t vectorWords = 8;
        Word* stack = worker.getBitStack(root.columns * (words + 1 + words * (root.depth + 1)) + vectorWords);
        pending_ = reinterpret_cast<Pending*>(stack);
        stack_ = reinterpret_cast<Column*>(pending_ + root.columns);
    }

    /// Takes the root's columns out of `columns`, which is by item, and searches below them. Columns of `fullRows`
    /// rows are part of the root's intent.
    void start(Column* columns, IndexSpan items, std::uint32_t candidates, std::size_t fullRows) {
        Column blocked{};
        Column singles{};
        std::size_t excluded = 0;
        std::size_t count = 0;
        for (const std::uint32_t item : items) {
            const Column column = columns[item];
            columns[item] = {};
            const std::uint32_t rows = column.count();
            if (rows == fullRows)
                continue;
            const std::uint32_t support = computeSupport(column, rows);
            const bool branches = (rows > 1) & (support >= minSupport_);
            const bool isCandidate = item < candidates;
            singles.add(column, isCandidate & (rows == 1));
            blocked.add(column, !isCandidate);
            pending_[count] = {column, support};
            count += branches & isCandidate;
            stack_[excluded] = column;
            excluded += branches & !isCandidate;
        }
        countSingles(singles, blocked);
        expand(stack_, excluded, count, blocked);
    }

private:
    struct Pending {
        Column column;
        Word support;
    };

    HWY_INLINE std::uint32_t computeSupport(const Column& column, std::uint32_t rows) const {
        return weighted ? root_.computeSupport(column) : rows;
    }

    HWY_NOINLINE void store(const Column& extent) {
        further_.clear();
        for (const auto& [column, attribute] : root_.attributes) {
            if (extent.isWithin(column))
                further_.push_back(attribute);
        }
        worker_.store(further_, root_.computeSupport(extent));
    }

    /// `blocked` has the rows of all excluded columns.
    HWY_INLINE void countSingles(const Column& singles, Column& blocked) {
        const Column fresh = singles.without(blocked) & root_.frequentRows;
        blocked.add(singles);
        worker_.count += fresh.count();
        if (!stores_)
            return;
        for (std::size_t i = 0; i < words; ++i) {
            for (Word rest = fresh.word[i]; rest != 0; rest &= rest - 1) {
                Column single{};
                single.word[i] = rest & -rest;
                store(single);
            }
        }
    }

    HWY_INLINE void sortPending(std::size_t count) {
        if (count > 48) {
            std::sort(pending_, pending_ + count, [](const Pending& a, const Pending& b) {
                return a.support != b.support ? a.support < b.support : a.column.word[0] < b.column.word[0];
            });
            return;
        }
        for (std::size_t i = 1; i < count; ++i) {
            const Pending moved = pending_[i];
            std::size_t index = i;
            for (; index > 0 && pending_[index - 1].support > moved.support; --index)
                pending_[index] = pending_[index - 1];
            pending_[index] = moved;
        }
    }

    /// Makes a node of the excluded columns and the pending candidates, and searches it.
    void expand(Column* node, std::size_t excluded, std::size_t pending, Column blocked) {
        std::size_t fresh = 0;
        for (std::size_t i = 0; i < pending; ++i) {
            const Pending candidate = pending_[i];
            pending_[fresh] = candidate;
            fresh += !isWithinAny(candidate.column, node, excluded);
        }
        sortPending(fresh);
        // In this order a candidate can lie within an earlier one only if they are equal.
        std::size_t end = excluded;
        for (std::size_t i = 0, peers = end; i < fresh; ++i) {
            peers = i > 0 && pending_[i].support == pending_[i - 1].support ? peers : end;
            const bool isRepeat = isWithinAny(pending_[i].column, node + peers, end - peers);
            node[end] = pending_[i].column;
            end += !isRepeat;
        }
        const std::uint64_t countBefore = worker_.count += end - excluded;
        for (std::size_t i = excluded; stores_ && i < end; ++i)
            store(node[i]);
        search_.poll(worker_);

        // Only a node that has proved large justifies the task overhead.
        constexpr std::uint64_t conceptsWorthSharing = 20'000;
        for (std::size_t i = excluded; i + 1 < end; ++i) {
            if (worker_.count - countBefore > conceptsWorthSharing)
                return distribute(node, i, end, blocked);
            descend(node, i, end, blocked, node + end);
            blocked.add(node[i]);
        }
    }

    HWY_INLINE void descend(const Column* node, std::size_t selected, std::size_t end, Column blocked, Column* child) {
        const Column extent = node[selected];
        const std::uint32_t extentRows = extent.count();
        const std::uint32_t minSupport = minSupport_;
        Pending* pending = pending_;
        Column singles{};
        std::size_t count = 0;
        for (std::size_t i = selected + 1; i < end; ++i) {
            const Column column = node[i] & extent;
            const std::uint32_t rows = column.count();
            const std::uint32_t support = computeSupport(column, rows);
            singles.add(column, rows == 1);
            pending[count] = {column, support};
            count += (rows > 1) & (rows < extentRows) & (support >= minSupport);
        }
        countSingles(singles, blocked);
        if (count == 0)
            return;
        if (count == 1) {
            const bool isFresh = !isWithinAny(pending[0].column, node, selected);
            worker_.count += isFresh;
            if (stores_ && isFresh)
                store(pending[0].column);
            return;
        }
        std::size_t excluded = 0;
        for (std::size_t i = 0; i < selected; ++i) {
            const Column column = node[i] & extent;
            const std::uint32_t rows = column.count();
            child[excluded] = column;
            excluded += (rows > 1) & (computeSupport(column, rows) >= minSupport);
        }
        expand(child, excluded, count, blocked);
    }

    HWY_NOINLINE void descendInTask(const Column* node, std::size_t first, std::size_t selected, std::size_t end,
                                    Column blocked) {
        for (std::size_t i = first; i < selected; ++i)
            blocked.add(node[i]);
        descend(node, selected, end, blocked, stack_);
    }

    HWY_NOINLINE void distribute(const Column* node, std::size_t first, std::size_t end, const Column& blocked) {
        search_.distribute(worker_, first, end - 1, [&](Worker& other, std::size_t selected) {
            BitMiner(root_, search_, other).descendInTask(node, first, selected, end, blocked);
        });
    }

    const BitRoot<words>& root_;
    Search& search_;
    Worker& worker_;
    const std::uint32_t minSupport_;
    const bool stores_;
    Pending* pending_;
    Column* stack_;
    std::vector<std::uint32_t> further_;
};

/// Transposes the rows to columns by item, and returns a superset of the items that occur.
template <std::size_t words>
IndexSpan transposeRows(const RowTable& table, IndexSpan rows, Bits<words>* columns, Worker& worker) {
    if (worker.touched.size() <= table.width)
        worker.touched.resize(table.width + 1);
    std::uint32_t* touched = worker.touched.data();
    std::size_t count = 0;
    const bool isNarrow = table.width <= 16 * rows.size();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const IndexSpan items = table.getItems(table.rows[rows[i]]);
        if (isNarrow) {
            for (const std::uint32_t item : items)
                columns[item].set(i);
            continue;
        }
        for (const std::uint32_t item : items) {
            touched[count] = item;
            count += columns[item].isWithin({});
            columns[item].set(i);
        }
    }
    for (std::uint32_t item = 0; isNarrow && item < table.width; ++item) {
        touched[count] = item;
        count += !columns[item].isWithin({});
    }
    return {touched, count};
}

template <std::size_t words>
void mineWords(const RowTable& table, IndexSpan rows, std::uint32_t candidates, bool isNew, Search& search,
               Worker& worker) {
    using Column = Bits<words>;
    if (worker.itemBits.size() < table.width * words)
        worker.itemBits.resize(table.width * words);
    auto* columns = reinterpret_cast<Column*>(worker.itemBits.data());
    const IndexSpan items = transposeRows(table, rows, columns, worker);

    BitRoot<words> root;
    root.columns = items.size() + 1;
    root.depth = std::min<std::size_t>(rows.size(), candidates);
    Column all{};
    std::uint32_t weights = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::uint32_t weight = table.rows[rows[i]].weight;
        weights |= weight;
        all.set(i);
        root.frequentRows.word[i / 64] |= Word(weight >= search.minSupport) << i % 64;
    }
    if (search.stores || search.minSupport > 1) {
        root.planeCount = std::bit_width(weights);
        std::fill_n(root.planes, root.planeCount, Column{});
        for (std::size_t i = 0; i < rows.size(); ++i) {
            for (std::uint32_t rest = table.rows[rows[i]].weight; rest != 0; rest &= rest - 1)
                root.planes[std::countr_zero(rest)].set(i);
        }
    }

    // A node that is not new has dropped its rows without candidates, so a full column does not close it.
    const std::size_t fullRows = isNew ? rows.size() : 0;
    const std::size_t inherited = worker.intent.size();
    if (isNew) {
        bool isRepeat = false;
        for (const std::uint32_t item : items)
            isRepeat |= (item > candidates) & all.isWithin(columns[item]);
        if (isRepeat) {
            for (const std::uint32_t item : items)
                columns[item] = {};
            return;
        }
        ++worker.count;
    }
    for (std::size_t i = 0; search.stores && i < items.size(); ++i) {
        if (isNew && all.isWithin(columns[items[i]]))
            worker.intent.push_back(table.attributes[items[i]]);
        else if (items[i] < candidates)
            root.attributes.emplace_back(columns[items[i]], table.attributes[items[i]]);
    }
    if (isNew && search.stores)
        worker.store({}, root.computeSupport(all));

    if (weights > 1 && search.minSupport > 1)
        BitMiner<words, true>(root, search, worker).start(columns, items, candidates, fullRows);
    else
        BitMiner<words, false>(root, search, worker).start(columns, items, candidates, fullRows);
    worker.intent.resize(inherited);
}

void mineBits(const RowTable& table, IndexSpan rows, std::uint32_t candidates, bool isNew, Search& search,
              Worker& worker) {
    const auto mine = rows.size() <= 64 ? mineWords<1> : rows.size() <= 128 ? mineWords<2> : mineWords<maxBitRows / 64>;
    mine(table, rows, candidates, isNew, search, worker);
}

std::uint32_t countCommonBits(const Word* first, const Word* second, std::size_t words) {
    std::size_t sum = 0;
    for (std::size_t i = 0; i < words; ++i)
        sum += hwy::PopCount(first[i] & second[i]);
    return std::uint32_t(sum);
}

} // namespace sparselens::mining::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sparselens::mining {

HWY_EXPORT(mineBits);
HWY_EXPORT(countCommonBits);

void mineBits(const RowTable& table, IndexSpan rows, std::uint32_t candidates, bool isNew, Search& search,
              Worker& worker) {
    HWY_DYNAMIC_DISPATCH(mineBits)(table, rows, candidates, isNew, search, worker);
}

std::uint32_t countCommonBits(const std::uint64_t* first, const std::uint64_t* second, std::size_t words) {
    return HWY_DYNAMIC_DISPATCH(countCommonBits)(first, second, words);
}

} // namespace sparselens::mining
#endif
