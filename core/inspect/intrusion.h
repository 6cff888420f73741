#pragma once

#include "core/base/task_context.h"
#include "core/data/embedding.h"

#include <array>

namespace sparselens {

/// A dimension's top five rows, and a row from its bottom half that is in another dimension's top tenth.
struct Intrusion {
    std::size_t dimension = 0;
    std::array<std::size_t, 5> top{};
    std::size_t intruder = 0;
};

/// `draws` for each dimension, in order, as quizzes and DistRatio (Sun et al. 2016) need them. A dimension with fewer
/// than five active words, or with no possible intruder, has none.
std::vector<Intrusion> drawIntrusions(const Embedding& vectors, std::size_t draws, std::uint64_t seed,
                                      const TaskContext& task = {});

} // namespace sparselens
