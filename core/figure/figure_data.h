#pragma once

#include "core/figure/figure.h"

namespace sparselens {

/// The figure's data: a row for each bar or point, or the matrix of each heatmap.
std::string formatCsv(const Figure& figure);

} // namespace sparselens
