#pragma once

#include "core/schema/step.h"

#include <deque>
#include <mutex>

namespace sparselens {

/// The results in memory, by key: all that are in use, and the few most recently used.
class ResultCache {
public:
    /// Calls `make` unless the result is cached. Of concurrent requests for one key, one computes it and the others
    /// wait.
    ResultPtr get(const std::string& key, const std::function<ResultPtr()>& make);

private:
    struct Entry {
        std::mutex making;
        std::weak_ptr<const Result> result;
    };

    std::mutex mutex_;
    std::map<std::string, Entry> entries_;
    std::deque<ResultPtr> recent_;
};

/// The approximate memory size of `vectors`.
std::size_t getMemory(const Embedding& vectors);

} // namespace sparselens
