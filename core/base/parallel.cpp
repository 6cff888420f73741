#include "core/base/parallel.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace sparselens {

void forEachBlockInParallel(std::size_t count, std::size_t blockSize,
                            const std::function<void(std::size_t, std::size_t)>& body) {
    // Waking the pool costs more than many small jobs.
    if (count > 0 && count <= blockSize)
        return body(0, count);
    tbb::parallel_for(
        std::size_t{0}, count, blockSize, [&](std::size_t begin) { body(begin, std::min(begin + blockSize, count)); },
        tbb::simple_partitioner());
}

} // namespace sparselens
