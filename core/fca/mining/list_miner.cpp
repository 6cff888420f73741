// The upper part of the search, where nodes have many rows: each gets a smaller table of its own, as in LCM.

#include "core/fca/mining/search.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace sparselens::mining {
namespace {

/// Wide bitsets are efficient only while a large fraction of their bits is set.
bool isBitMinerFaster(std::size_t rows, const RowTable& table) {
    return rows <= (table.density >= 0.05 ? maxBitRows : maxBitRows / 2);
}

/// Fills a table, merging the rows that have the same candidates.
class RowMerger {
public:
    /// `entries` bounds the items of all rows that will be added.
    RowMerger(RowTable& table, std::size_t rows, std::size_t entries, std::vector<std::uint32_t>& slots)
        : table_(table), slots_(slots), candidates_(std::uint32_t(table.attributes.size())) {
        table.rows.clear();
        if (table.items.size() <= entries)
            table.items.resize(entries + 1);
        slots.assign(std::bit_ceil(2 * rows), 0);
    }

    /// Where the next row's items are to be written.
    std::uint32_t* getDraft() { return table_.items.data() + used_; }

    void commit(std::size_t length, std::uint32_t weight) {
        const std::uint32_t* items = getDraft();
        std::size_t own = 0;
        std::uint64_t hash = 0;
        for (; own < length && items[own] < candidates_; ++own)
            hash = std::rotl(hash, 7) + items[own] + 1;
        if (own == 0)
            return;
        hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15;
        for (std::size_t slot = hash >> 32;; ++slot) {
            std::uint32_t& entry = slots_[slot & (slots_.size() - 1)];
            if (entry == 0) {
                table_.rows.push_back({used_, std::uint32_t(length), weight});
                entry = std::uint32_t(table_.rows.size());
                used_ += length;
                crosses_ += own;
                return;
            }
            RowTable::Row& row = table_.rows[entry - 1];
            std::uint32_t* known = table_.items.data() + row.start;
            if (row.length >= own && std::equal(items, items + own, known) &&
                (row.length == own || known[own] >= candidates_)) {
                row.weight += weight;
                row.length =
                    std::uint32_t(keepCommon(known + own, known + row.length, {items + own, length - own}) - known);
                return;
            }
        }
    }

    [[nodiscard]] double computeDensity() const { return double(crosses_) / double(table_.rows.size() * candidates_); }

private:
    static std::uint32_t* keepCommon(std::uint32_t* begin, const std::uint32_t* end, IndexSpan others) {
        std::uint32_t* kept = begin;
        for (auto other = others.begin(); begin != end && other != others.end();) {
            const std::uint32_t mine = *begin;
            const std::uint32_t otherItem = *other;
            *kept = mine;
            kept += mine == otherItem;
            begin += mine <= otherItem;
            other += otherItem <= mine;
        }
        return kept;
    }

    RowTable& table_;
    std::vector<std::uint32_t>& slots_;
    std::uint32_t candidates_;
    std::size_t used_ = 0;
    std::size_t crosses_ = 0;
};

void listOccurrences(RowTable& table) {
    const std::size_t candidates = table.attributes.size();
    auto& [offsets, entries] = table.occurrences;
    const auto forEachCandidate = [&](auto visit) {
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            for (const std::uint32_t item : table.getItems(table.rows[row])) {
                if (item >= candidates)
                    break;
                visit(item, std::uint32_t(row));
            }
        }
    };
    offsets.assign(candidates + 2, 0);
    std::uint64_t* next = offsets.data() + 1;
    forEachCandidate([&](std::uint32_t item, std::uint32_t) { ++next[item + 1]; });
    for (std::size_t item = 0; item < candidates; ++item)
        next[item + 1] += next[item];
    entries.resize(offsets.back());
    std::uint32_t* rows = entries.data();
    forEachCandidate([&](std::uint32_t item, std::uint32_t row) { rows[next[item]++] = row; });
    offsets.pop_back();
}

void addItem(const RowTable& table, std::uint32_t item, Search& search, Worker& worker);

void mineTable(RowTable& table, Search& search, Worker& worker) {
    const std::size_t rows = table.rows.size();
    const auto candidates = std::uint32_t(table.attributes.size());
    if (isBitMinerFaster(rows, table))
        return mineBits(table, makeIndexRange(rows), candidates, false, search, worker);

    listOccurrences(table);
    constexpr std::size_t crossesWorthSharing = 20'000;
    if (table.occurrences.entries.size() >= crossesWorthSharing)
        return search.distribute(worker, 0, candidates, [&](Worker& other, std::size_t item) {
            addItem(table, std::uint32_t(item), search, other);
        });
    for (std::uint32_t item = 0; item < candidates; ++item)
        addItem(table, item, search, worker);
}

struct Tally {
    std::uint32_t support = 0;
    std::size_t entries = 0;
    IndexSpan items; ///< Ascending. It includes all that occur.
};

/// Sums the rows' weights into `worker.itemWeights`.
Tally countItems(const RowTable& table, IndexSpan rows, Worker& worker) {
    if (worker.itemWeights.size() < table.width) {
        worker.itemWeights.resize(table.width);
        worker.itemIndices.resize(table.width);
    }
    if (worker.touched.size() <= table.width)
        worker.touched.resize(table.width + 1);
    std::uint32_t* weights = worker.itemWeights.data();
    std::uint32_t* touched = worker.touched.data();
    Tally tally;
    for (const std::uint32_t index : rows) {
        const RowTable::Row row = table.rows[index];
        tally.support += row.weight;
        tally.entries += row.length;
        for (const std::uint32_t item : table.getItems(row))
            weights[item] += row.weight;
    }
    std::size_t count = 0;
    if (table.width <= 16 * tally.entries) {
        for (std::uint32_t item = 0; item < table.width; ++item) {
            touched[count] = item;
            count += weights[item] != 0;
        }
    } else {
        for (const std::uint32_t index : rows)
            count = std::ranges::copy(table.getItems(table.rows[index]), touched + count).out - touched;
        std::sort(touched, touched + count);
        count = std::unique(touched, touched + count) - touched;
    }
    tally.items = {touched, count};
    return tally;
}

/// Searches the node that adds one of the table's candidates. The more frequent candidates remain candidates; the rest
/// are excluded.
void addItem(const RowTable& table, std::uint32_t item, Search& search, Worker& worker) {
    const IndexSpan rows = table.occurrences[item];
    if (isBitMinerFaster(rows.size(), table))
        return mineBits(table, rows, item, true, search, worker);
    search.throwIfCancelled();

    const Tally tally = countItems(table, rows, worker);
    if (worker.tables.size() == worker.depth)
        worker.tables.emplace_back();
    RowTable& child = worker.tables[worker.depth];
    child.attributes.clear();
    child.width = 0;
    const std::size_t inherited = worker.intent.size();
    constexpr std::uint32_t dropped = UINT32_MAX;
    bool isRepeat = false;
    std::uint32_t* positions = worker.itemIndices.data();
    for (const std::uint32_t other : tally.items) {
        const std::uint32_t weight = std::exchange(worker.itemWeights[other], 0);
        positions[other] = dropped;
        if (weight == tally.support) {
            if (other > item)
                isRepeat = true;
            else
                worker.intent.push_back(table.attributes[other]);
        } else if (weight >= search.minSupport) {
            positions[other] = std::uint32_t(child.width++);
            if (other < item)
                child.attributes.push_back(table.attributes[other]);
        }
    }
    if (!isRepeat) {
        ++worker.count;
        if (search.stores)
            worker.store({}, tally.support);
        search.poll(worker);
    }
    if (!isRepeat && !child.attributes.empty()) {
        RowMerger merger(child, rows.size(), tally.entries, worker.slots);
        for (const std::uint32_t index : rows) {
            const RowTable::Row row = table.rows[index];
            std::uint32_t* draft = merger.getDraft();
            std::size_t length = 0;
            for (const std::uint32_t other : table.getItems(row)) {
                const std::uint32_t position = positions[other];
                draft[length] = position;
                length += position != dropped;
            }
            merger.commit(length, row.weight);
        }
        ++worker.depth;
        child.density = merger.computeDensity();
        mineTable(child, search, worker);
        --worker.depth;
    }
    worker.intent.resize(inherited);
}

} // namespace

void mineContext(const FormalContext& context, Search& search, Worker& worker) {
    const std::size_t objects = context.rows.size();
    const IndexLists columns = context.rows.getTranspose(context.attributes.size());
    RowTable table;
    for (std::uint32_t attribute = 0; attribute < columns.size(); ++attribute) {
        if (columns[attribute].size() == objects)
            worker.intent.push_back(attribute);
        else if (columns[attribute].size() >= search.minSupport)
            table.attributes.push_back(attribute);
    }
    ++worker.count;
    if (search.stores)
        worker.store({}, std::uint32_t(objects));
    if (table.attributes.empty())
        return;

    std::ranges::stable_sort(table.attributes, std::greater(),
                             [&](std::uint32_t attribute) { return columns[attribute].size(); });
    table.width = table.attributes.size();
    IndexLists ranked;
    ranked.entries.reserve(columns.entries.size());
    for (const std::uint32_t attribute : table.attributes)
        ranked.append(columns[attribute]);
    ranked = ranked.getTranspose(objects);
    RowMerger merger(table, objects, ranked.entries.size(), worker.slots);
    for (std::size_t object = 0; object < objects; ++object) {
        std::ranges::copy(ranked[object], merger.getDraft());
        merger.commit(ranked[object].size(), 1);
    }
    ranked = {};
    table.density = merger.computeDensity();
    mineTable(table, search, worker);
}

} // namespace sparselens::mining
