#pragma once

#include "core/base/task_context.h"
#include "core/data/embedding.h"
#include "core/data/formal_context.h"

namespace sparselens {

/// How codes are binarised to a formal context: words are the objects and dimensions the attributes, as in Berend et
/// al.
struct CodeScaling {
    std::optional<IndexSet> rows = {};       ///< Unset: all.
    std::optional<IndexSet> dimensions = {}; ///< Unset: all that some object has.
    double threshold = 0;                    ///< A value must be above it.
    std::optional<std::size_t> topK = {};    ///< Of those, each word keeps its largest.
};

/// The attributes are named by their dimensions' numbers.
FormalContext makeContextFromCodes(const Embedding& codes, const CodeScaling& scaling, const TaskContext& task = {});

/// The `topK` whose lattice size is nearest to `concepts` by ratio.
std::size_t chooseTopKForLatticeSize(const Embedding& codes, CodeScaling scaling, std::size_t concepts,
                                     const TaskContext& task = {});

} // namespace sparselens
