#pragma once

#include "core/figure/figure.h"
#include "core/figure/result_table.h"

#include <nlohmann/json_fwd.hpp>

namespace sparselens {

/// Returns the display name of a dimension of one of a result's models.
using DimensionNamer = std::function<std::string(std::size_t model, std::size_t dimension)>;

struct NamedFigure {
    std::string id; ///< The stem of its file names, like "similarity".
    Figure figure;
};

/// All tables and figures of a result. The main table and figure come first.
struct Report {
    std::vector<ResultTable> tables = {};
    std::vector<NamedFigure> figures = {};

    void append(const Report& more) {
        tables.append_range(more.tables);
        figures.append_range(more.figures);
    }
};

} // namespace sparselens
