#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace sparselens {

/// CSV holds the figure's data.
enum class FigureFormat { Pdf, Svg, Png, Csv };
/// Also the files' extensions.
inline constexpr std::array<std::string_view, 4> figureFormatNames{"pdf", "svg", "png", "csv"};

/// The page settings of an exported figure. Lengths are in millimetres.
struct Page {
    static constexpr double oneColumn = 85;
    static constexpr double twoColumns = 175;
    static constexpr double minLength = 30;
    static constexpr double maxLength = 1000;
    static constexpr double minFontSize = 4;
    static constexpr double maxFontSize = 36;
    static constexpr double minDpi = 50;
    static constexpr double maxDpi = 1200;

    std::optional<double> width = {};  ///< Unset: one column, or two for a figure that needs them.
    std::optional<double> height = {}; ///< Unset: what the figure needs at that width.
    double fontSize = 8;               ///< In points.
    double dpi = 300;                  ///< Of a PNG, and of heatmaps too large to be drawn cell by cell.
};

} // namespace sparselens
