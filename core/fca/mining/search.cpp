#include "core/fca/mining/search.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include <algorithm>
#include <utility>

namespace sparselens::mining {

std::uint64_t* Worker::getBitStack(std::size_t words) {
    if (words > bitStackWords_) {
        bitStackWords_ = 2 * words;
        bitStack_ = std::make_unique_for_overwrite<std::uint64_t[]>(bitStackWords_);
    }
    return bitStack_.get();
}

void Worker::store(IndexSpan further, std::uint32_t support) {
    std::vector<std::uint32_t>& entries = found.intents.entries;
    const auto start = std::ptrdiff_t(entries.size());
    entries.insert(entries.end(), intent.begin(), intent.end());
    found.intents.append(further);
    std::sort(entries.begin() + start, entries.end());
    found.supports.push_back(support);
}

Search::Search(std::size_t support, bool storing, Limits limits, const TaskContext& taskContext)
    : minSupport(std::uint32_t(std::clamp<std::size_t>(support, 1, UINT32_MAX))), stores(storing), limits_(limits),
      task_(taskContext) {}

void Search::distribute(const Worker& parent, std::size_t begin, std::size_t end,
                        const std::function<void(Worker&, std::size_t)>& body) {
    forEachBlockInParallel(end - begin, 1, [&](std::size_t task, std::size_t) {
        std::unique_lock lock(mutex_);
        if (free_.empty())
            free_.push_back(&workers_.emplace_back());
        Worker& worker = *free_.back();
        free_.pop_back();
        lock.unlock();
        worker.intent = parent.intent;
        // An exception ends the whole search, so the worker need not be returned to the pool then.
        body(worker, begin + task);
        lock.lock();
        free_.push_back(&worker);
    });
}

void Search::report(Worker& worker) {
    const std::uint64_t added = worker.count - std::exchange(worker.reported, worker.count);
    const std::size_t entries = worker.found.intents.entries.size();
    const std::uint64_t count = count_ += added;
    const std::size_t allEntries = entries_ += entries - std::exchange(worker.reportedEntries, entries);
    if (allEntries > limits_.entries || count > limits_.concepts)
        throw LimitExceeded{};
    throwIfCancelled();
    constexpr std::uint64_t million = 1'000'000;
    if (count / million != (count - added) / million) {
        const std::scoped_lock lock(mutex_);
        task_.report("Found " + formatCount(count / million, "million concepts", "million concepts"), std::nullopt);
    }
}

void Search::run(const FormalContext& context) {
    if (context.rows.size() >= minSupport)
        mineContext(context, *this, workers_.emplace_back());
    for (Worker& worker : workers_)
        report(worker);
}

Found Search::takeFound() {
    Found all;
    all.intents.entries.reserve(entries_);
    for (Worker& worker : workers_) {
        const Found found = std::move(worker.found);
        all.intents.append(found.intents);
        all.supports.insert(all.supports.end(), found.supports.begin(), found.supports.end());
    }
    return all;
}

} // namespace sparselens::mining
