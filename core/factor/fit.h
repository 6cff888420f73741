#pragma once

#include "core/base/error.h"
#include "core/data/model.h"
#include "core/factor/options.h"

namespace sparselens {

struct Fitted {
    Model model;
    std::vector<Warning> warnings;
};

/// Minimises  sum_v 1/2 w_v |X_v - A D_v|^2 + lambda sum A  with A >= 0 and every row of every D_v of norm <= 1, or
/// with `options.active` the first term alone with at most that many non-zeros in each row of A. No two rows of the
/// dictionary are duplicates: of two that would be, one is all zeros and its dimension unused. A seed gives bitwise
/// identical results on any number of threads. Reports a TracePoint after each update of the dictionary.
Fitted fit(std::span<const FitView> views, const FitOptions& options, const TaskContext& task = {},
           const FitRunOptions& runOptions = {});

/// Warns with the number of words whose codes are all zero.
std::vector<Warning> collectModelWarnings(const SparseMatrix& codes);

/// Throws Error if there is too little memory to fit views of these widths. Needs no vectors to be read.
void checkFitMemory(std::size_t width, std::size_t dimensions);

} // namespace sparselens
