#pragma once

#include "core/base/task_context.h"
#include "core/figure/figure.h"
#include "core/inspect/dimensions.h"

namespace sparselens {

/// The words of one dimension, each linked to itself.
Figure makeTopWordsFigure(const Embedding& vectors, const Ranking& top);

/// The same for several dimensions, a panel each. `top` has a ranking for every dimension of the vectors.
Figure makeDimensionsFigure(const Embedding& vectors, std::span<const Ranking> top,
                            std::span<const std::size_t> dimensions);

/// The values of one dimension. Zeros would dominate the histogram, so their count is in the title.
Figure makeActivationsFigure(const Embedding& vectors, std::size_t dimension);

/// One dimension's coherence in each view that has a value for it.
Figure makeCoherenceFigure(std::span<const std::string> views, std::span<const std::optional<double>> coherence);

/// A word's dimensions, each linked to itself. `names` has one name for each entry of `dimensions`.
Figure makeWordFigure(const Ranking& dimensions, std::span<const std::string> names, std::size_t colour);

Figure makeObjectiveFigure(std::span<const TracePoint> trace);
Figure makeSparsityFigure(std::span<const TracePoint> trace);

} // namespace sparselens
