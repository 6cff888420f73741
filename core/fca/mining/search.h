#pragma once

// Concepts are found depth first, by adding one attribute at a time (Kuznetsov's Close-by-One; Uno's LCM). Each node of
// the search has candidates, which it may still add, and excluded attributes, whose branches are searched elsewhere.
// An extent that lies within an excluded attribute is therefore a repeat.

#include "core/base/task_context.h"
#include "core/data/formal_context.h"

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>

namespace sparselens::mining {

/// The objects below one node of the search. Those with the same candidates are one row, which keeps the excluded
/// attributes that all of them have. Items number the attributes: candidates first, the most frequent at 0.
struct RowTable {
    struct Row {
        std::size_t start;
        std::uint32_t length;
        std::uint32_t weight; ///< Objects.
    };

    std::vector<Row> rows;
    std::vector<std::uint32_t> items;      ///< Ascending within a row.
    std::vector<std::uint32_t> attributes; ///< By candidate.
    std::size_t width = 0;                 ///< Candidates and excluded items.
    double density = 0;                    ///< The fraction of the candidates' cells that are set.
    IndexLists occurrences;                ///< The rows of each candidate.

    [[nodiscard]] IndexSpan getItems(const Row& row) const { return {items.data() + row.start, row.length}; }
};

/// Concepts in the order in which they were found.
struct Found {
    IndexLists intents;
    std::vector<std::uint32_t> supports;
};

/// Per-task working memory. The arrays indexed by item are all zero between uses.
struct Worker {
    std::vector<std::uint32_t> intent; ///< Of the current node, unordered.
    std::uint64_t count = 0;           ///< Concepts found by this worker.
    std::uint64_t reported = 0;        ///< Of those, the number already reported to the search.
    std::size_t reportedEntries = 0;
    Found found;

    std::deque<RowTable> tables; ///< By depth.
    std::size_t depth = 0;
    std::vector<std::uint32_t> itemWeights;
    std::vector<std::uint32_t> itemIndices;
    std::vector<std::uint64_t> itemBits;
    std::vector<std::uint32_t> touched;
    std::vector<std::uint32_t> slots;

    /// Uninitialised, and valid until the next call.
    std::uint64_t* getBitStack(std::size_t words);
    /// Stores `intent` with these further attributes.
    void store(IndexSpan further, std::uint32_t support);

private:
    std::unique_ptr<std::uint64_t[]> bitStack_;
    std::size_t bitStackWords_ = 0;
};

/// Unwinds a search that has exceeded its limit.
struct LimitExceeded {};

/// State shared by the tasks of one search.
class Search {
public:
    struct Limits {
        std::uint64_t concepts = UINT64_MAX;
        std::uint64_t entries = UINT64_MAX; ///< Of all stored intents.
    };

    Search(std::size_t support, bool storing, Limits limits, const TaskContext& taskContext);

    /// Calls `body` for [begin, end) in parallel, each time with a free worker that has `parent`'s intent.
    void distribute(const Worker& parent, std::size_t begin, std::size_t end,
                    const std::function<void(Worker&, std::size_t)>& body);
    /// Call it often. Throws Cancelled or LimitExceeded.
    void poll(Worker& worker) {
        if (worker.count - worker.reported >= (stores ? 256 : 8192))
            report(worker);
    }
    void report(Worker& worker);
    void throwIfCancelled() const { task_.throwIfCancelled(); }

    /// Finds the concepts with at least one object. Throws LimitExceeded.
    void run(const FormalContext& context);
    [[nodiscard]] std::uint64_t getCount() const { return count_; }
    [[nodiscard]] Found takeFound();

    const std::uint32_t minSupport;
    const bool stores;

private:
    Limits limits_;
    const TaskContext& task_;
    std::atomic<std::uint64_t> count_ = 0;
    std::atomic<std::uint64_t> entries_ = 0;
    std::mutex mutex_;
    std::deque<Worker> workers_;
    std::vector<Worker*> free_;
};

/// Finds the concept of all objects and everything below it.
void mineContext(const FormalContext& context, Search& search, Worker& worker);

inline constexpr std::size_t maxBitRows = 256;

/// Finds the concepts below a node of at most maxBitRows rows, whose candidates are the items below `candidates`.
/// If `isNew`, the node is the one that adds the item `candidates`: it is yet to be checked, closed and counted.
void mineBits(const RowTable& table, IndexSpan rows, std::uint32_t candidates, bool isNew, Search& search,
              Worker& worker);

/// How many bits are set in both.
std::uint32_t countCommonBits(const std::uint64_t* first, const std::uint64_t* second, std::size_t words);

} // namespace sparselens::mining
