#pragma once

#include "core/figure/figure.h"

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace sparselens {

/// A number with its 95% interval, if it has one.
struct Score {
    double value = 0;
    std::optional<std::pair<double, double>> interval = {};
};

/// Empty, plain UTF-8 text, or a number.
using Cell = std::variant<std::monostate, std::string, Score>;

struct Column {
    std::string heading;
    int decimals = 3;
    bool marksBest = false; ///< Whether the highest value is marked.
};

/// A table's content, independent of its presentation.
struct ResultTable {
    std::string id; ///< The stem of its file names, like "similarity".
    std::string title;
    std::string note; ///< What was scored, and how.
    std::vector<Column> columns = {};
    std::vector<std::vector<Cell>> rows = {};
    std::vector<Link> links = {}; ///< Empty, or one link for each row.

    void addColumn(Column column, const std::function<Cell(std::size_t row)>& getCell);

    /// "0.693" or "0.693 [0.671, 0.714]".
    [[nodiscard]] std::string formatCellAt(std::size_t row, std::size_t column) const;
    /// Values that tie at the displayed precision are all marked. A table of one row has no best value.
    [[nodiscard]] bool isBest(std::size_t row, std::size_t column) const;
    [[nodiscard]] bool isNumeric(std::size_t column) const;
};

/// Without a sign if it rounds to zero.
std::string formatFixedPoint(double value, int decimals);

} // namespace sparselens
