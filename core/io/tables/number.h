#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace sparselens {

/// Parses the whole cell as a number, independent of the locale. Spaces or quotes around it, a plus sign and U+2212 are
/// allowed. "nan" and "inf" are numbers here: callers that need finite ones check.
std::optional<double> parseNumber(std::string_view cell, char decimalMark = '.');
/// The same, rounded once.
std::optional<float> parseFloat(std::string_view cell, char decimalMark = '.');
/// With either decimal mark.
bool isNumber(std::string_view cell);
/// Whether the cell is digits in groups of three with `separator` between them, like "12,500".
bool isGroupedInteger(std::string_view cell, char separator);

/// Chooses between a decimal point and a decimal comma by a vote of cells.
class DecimalMarkDetector {
public:
    void add(std::string_view cell);
    [[nodiscard]] char getMark() const { return counts_[1] > counts_[0] ? ',' : '.'; }
    /// An example cell if every occurrence of getMark() may instead separate thousands. Otherwise empty.
    [[nodiscard]] std::string findAmbiguousCell() const;

private:
    // For the point and for the comma.
    std::array<std::size_t, 2> counts_{};
    std::array<std::size_t, 2> groupedCounts_{};
    std::array<std::string, 2> examples_;
};

/// Digits only. Saturates on overflow.
std::optional<std::size_t> parseCount(std::string_view cell);

} // namespace sparselens
