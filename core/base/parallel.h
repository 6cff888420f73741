#pragma once

#include <cstddef>
#include <functional>

namespace sparselens {

/// Calls `body(begin, end)` for consecutive blocks of `blockSize` that cover [0, count), on the shared thread pool. The
/// blocks do not depend on the number of threads, so results that are combined block by block do not either. The first
/// exception cancels the remaining blocks and is rethrown here.
void forEachBlockInParallel(std::size_t count, std::size_t blockSize,
                            const std::function<void(std::size_t begin, std::size_t end)>& body);

} // namespace sparselens
