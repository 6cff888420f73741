#pragma once

#include "core/base/task_context.h"
#include "core/data/rdm.h"

namespace sparselens {

/// Two clusters joined. Cluster i is item i, and cluster items + k is the result of merge k.
struct Merge {
    std::size_t left;
    std::size_t right;
    double distance;
};

struct Clustering {
    std::vector<Merge> merges;      ///< A cluster is made before it is used.
    std::vector<std::size_t> order; ///< The items as the leaves of the tree, so that no branches cross.
};

/// Average linkage, in quadratic time. A missing distance counts as the mean of the others.
Clustering clusterItems(const Rdm& rdm, const TaskContext& task = {});

} // namespace sparselens
