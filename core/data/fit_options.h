#pragma once

#include "core/data/forest.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace sparselens {

/// Which words a joint model covers.
enum class JointLexicon {
    Shared, ///< The intersection of the views' words.
    Union   ///< The union. A view contributes no loss for a word that it lacks.
};

inline constexpr std::array<std::string_view, 2> jointLexiconNames{"shared", "union"};

inline constexpr std::size_t maxFitDimensions = 131072;

struct FitOptions {
    std::size_t dimensions = 200; ///< p, at most maxFitDimensions.
    double lambda = 0.05;
    /// Target fraction of zeros. If set, lambda is searched for instead of specified.
    std::optional<double> sparsity;
    /// K, the maximum number of non-zeros in a row's code. If set, there is no L1 penalty and `lambda` is ignored.
    std::optional<std::size_t> active = {};
    std::uint64_t seed = 0;
    JointLexicon lexicon = JointLexicon::Shared;
    /// Convergence threshold on the relative decrease of the objective. A smaller value also slows the annealing, and
    /// reaches a lower objective.
    double tolerance = 1e-4;
    /// Maximum number of dictionary updates; a fit that needs more is marked as not converged.
    std::size_t maxIterations = 5000;
    Branching tree = {}; ///< If set, the dimensions form trees, and a child is active only where its parent is.
};

} // namespace sparselens
