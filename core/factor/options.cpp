#include "core/factor/options.h"

#include "core/base/error.h"
#include "core/base/parameter_error.h"

#include <fmt/format.h>

#include <cmath>

namespace sparselens {

void validate(std::span<const FitView> views, const FitOptions& options) {
    const auto isPositive = [](double value) { return value > 0 && std::isfinite(value); };
    if (views.empty())
        throw Error("a fit needs at least one set of vectors");
    for (const FitView& view : views) {
        if (!isPositive(view.weight))
            throw ParameterError(fmt::format("`weight` must be above 0, not {}, for ", view.weight), view.name);
    }
    if (options.dimensions < 1 || options.dimensions > maxFitDimensions)
        throw ParameterError(
            fmt::format("`dimensions` must be from 1 to {}, not {}", maxFitDimensions, options.dimensions));
    if (options.active && (*options.active < 1 || *options.active > options.dimensions))
        throw ParameterError(fmt::format("`active` must be from 1 to `dimensions`, which is {}, not {}",
                                         options.dimensions, *options.active));
    if (options.active && (options.sparsity || !options.tree.empty()))
        throw ParameterError(
            fmt::format("`active` cannot be combined with `{}`", options.sparsity ? "sparsity" : "tree"));
    if (options.sparsity && !(*options.sparsity > 0 && *options.sparsity < 1))
        throw ParameterError(
            fmt::format("`sparsity` is a fraction between 0 and 1, like 0.97, not {}", *options.sparsity));
    if (!options.sparsity && !options.active && !isPositive(options.lambda))
        throw ParameterError(fmt::format("`lambda` must be above 0, not {}", options.lambda));
    if (!isPositive(options.tolerance))
        throw ParameterError(fmt::format("`tolerance` must be above 0, not {}", options.tolerance));
    if (options.maxIterations == 0)
        throw Error("the iteration limit must be at least 1");
}

} // namespace sparselens
