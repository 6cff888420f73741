#include "core/project/result_cache.h"

namespace sparselens {
namespace {

constexpr std::size_t recentResults = 16;
constexpr std::size_t recentBytes = std::size_t{1} << 30;

} // namespace

std::size_t getMemory(const Embedding& vectors) {
    if (vectors.getDiskRows())
        return 0;
    return vectors.getDense() ? vectors.getDense()->getValues().size_bytes() : vectors.getSparse()->values.size() * 8;
}

ResultPtr ResultCache::get(const std::string& key, const std::function<ResultPtr()>& make) {
    std::unique_lock lock(mutex_);
    Entry& entry = entries_[key];
    lock.unlock();

    const std::scoped_lock making(entry.making);
    ResultPtr result = entry.result.lock();
    if (!result)
        entry.result = result = make();

    lock.lock();
    std::erase(recent_, result);
    recent_.push_front(result);
    std::size_t kept = 0;
    for (std::size_t bytes = 0; kept < std::min(recent_.size(), recentResults) && bytes < recentBytes; ++kept)
        bytes += recent_[kept]->vectors ? getMemory(*recent_[kept]->vectors) : 0;
    recent_.resize(kept);
    return result;
}

} // namespace sparselens
