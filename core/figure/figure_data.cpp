#include "core/figure/figure_data.h"

#include "core/figure/table_formats.h"
#include "core/io/tables/csv_writer.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace sparselens {
namespace {

/// Collects the rows of one panel.
struct PanelRows {
    ResultTable& table;
    const Figure& panel;

    static Cell makeAxisCell(const Axis& axis, Score score) {
        if (score.value >= 0 && score.value < double(axis.categories.size()))
            return axis.categories[std::size_t(score.value)].label;
        return score;
    }

    void add(const std::string& series, const std::string& label, Score x, Score y) const {
        table.rows.push_back({panel.title, series, label, makeAxisCell(panel.x, x), makeAxisCell(panel.y, y)});
    }
};

void addRows(const PanelRows& rows, const Bars& bars) {
    for (std::size_t i = 0; i < bars.positions.size(); ++i) {
        const Score position{bars.positions[i]};
        const Score length{bars.lengths[i], bars.intervals.empty() ? std::nullopt : std::optional(bars.intervals[i])};
        rows.add(bars.name, bars.meanings.empty() ? "" : bars.meanings[i].label, bars.horizontal ? length : position,
                 bars.horizontal ? position : length);
    }
}

void addRows(const PanelRows& rows, const Curve& curve) {
    for (std::size_t i = 0; i < curve.x.size(); ++i)
        rows.add(curve.name, {}, {curve.x[i]}, {curve.y[i]});
}

void addRows(const PanelRows& rows, const Scatter& scatter) {
    for (const Point& point : scatter.points)
        rows.add(scatter.name, point.label, {point.x}, {point.y});
}

void addRows(const PanelRows& rows, const Bands& bands) {
    for (const Segment& band : bands.corners) {
        const Score middle{std::max(0.0, std::round((band.x1 + band.x2) / 2))};
        rows.add(bands.name, "lower", middle, {band.y1});
        rows.add(bands.name, "upper", middle, {band.y2});
    }
}

void addRows(const PanelRows& rows, const OrderDiagram& diagram) {
    for (std::size_t i = 0; i < diagram.nodes.size(); ++i) {
        const DiagramNode& node = diagram.nodes[i];
        const auto add = [&](const std::string& series, const DiagramLabel& label) {
            if (!label.lines.empty())
                rows.add(series, fmt::format("{}", fmt::join(label.lines, " ")), {node.x}, {node.y});
        };
        rows.add("Concept", std::to_string(i), {node.x}, {node.y});
        for (const DiagramLabel& label : node.above)
            add("Attribute", label);
        add("Objects", node.below);
    }
}

// These hold no data of their own, or are written as matrices.
void addRows(const PanelRows&, const Guides&) {}
void addRows(const PanelRows&, const Dendrogram&) {}
void addRows(const PanelRows&, const Heatmap&) {}

void writeMatrix(CsvWriter& csv, const Figure& panel, const Matrix& values) {
    csv.addText(panel.title);
    for (const Category& column : panel.x.categories)
        csv.addText(column.label);
    csv.endRow();
    for (std::size_t row = 0; row < panel.y.categories.size(); ++row) {
        csv.addText(panel.y.categories[row].label);
        // The precision limit of a float.
        for (const float value : values.getRow(row))
            csv.addNumber(std::round(value * 1e7) / 1e7);
        csv.endRow();
    }
}

void dropBlankColumns(ResultTable& table) {
    for (std::size_t column = table.columns.size(); column-- > 0;) {
        const auto isBlank = [column](const std::vector<Cell>& row) {
            const auto* text = std::get_if<std::string>(&row[column]);
            return text && text->empty();
        };
        if (table.rows.empty() || !std::ranges::all_of(table.rows, isBlank))
            continue;
        table.columns.erase(table.columns.begin() + std::ptrdiff_t(column));
        for (std::vector<Cell>& row : table.rows)
            row.erase(row.begin() + std::ptrdiff_t(column));
    }
}

} // namespace

std::string formatCsv(const Figure& figure) {
    const auto heading = [](const Axis& axis, const char* otherwise) {
        return Column{!axis.title.empty() ? axis.title : axis.categories.empty() ? otherwise : "Category"};
    };
    const Figure& first = getPanels(figure).front();
    ResultTable table{{}, {}, {}, {{"Panel"}, {"Series"}, {"Label"}, heading(first.x, "x"), heading(first.y, "y")}};
    CsvWriter matrices;
    for (const Figure& panel : getPanels(figure)) {
        for (const Layer& layer : panel.layers) {
            std::visit([&](const auto& content) { addRows({table, panel}, content); }, layer);
            if (const auto* heatmap = std::get_if<Heatmap>(&layer))
                writeMatrix(matrices, panel, *heatmap->values);
        }
    }
    dropBlankColumns(table);
    return table.rows.empty() && !matrices.getText().empty() ? matrices.getText()
                                                             : formatCsv(table) + matrices.getText();
}

} // namespace sparselens
