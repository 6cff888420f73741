#include "core/base/index_lists.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/figure/word_figures.h"
#include "core/inspect/ranking.h"
#include "core/io/members.h"
#include "core/io/tables/number.h"
#include "core/numeric/correlation.h"
#include "core/transform/svd.h"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace sparselens {
namespace {

std::vector<std::size_t> selectMapRows(const Embedding& vectors, std::size_t count, std::span<const MapAxis> axes,
                                       std::string& note) {
    count = std::min({count, maxMappedWords, vectors.getRowCount()});
    if (std::ranges::all_of(axes, &MapAxis::isComponent)) {
        note = fmt::format("The first {}.", formatCount(count, "word"));
        return makeIndexRange<std::size_t>(count);
    }
    Best best(count);
    std::vector<float> values(vectors.getDimensionCount());
    for (std::size_t row = 0; row < vectors.getRowCount(); ++row) {
        vectors.copyRow(row, values);
        float largest = 0;
        for (const MapAxis axis : axes)
            largest = std::max(largest, axis.isComponent ? 0 : std::abs(values[axis.index]));
        if (largest > 0)
            best.insert({row, largest});
    }
    std::vector<std::size_t> rows = best.takeIndices();
    if (rows.empty())
        throw Error("no word is active in these dimensions");
    note = fmt::format("The {} with the largest values.", formatCount(rows.size(), "word"));
    return rows;
}

Embedding selectUnitVectors(const Embedding& vectors, std::span<const std::size_t> rows) {
    const Normalizer normalizer{Normalization::Unit, {}};
    if (const SparseMatrix* codes = vectors.getSparse()) {
        SparseMatrix units;
        units.width = codes->width;
        for (const std::size_t row : rows) {
            units.appendRow(codes->getRow(row));
            if (const std::size_t count = codes->getRow(row).size(); count > 0)
                normalizer.apply(std::span(units.values).last(count));
        }
        return {vectors.words().selectRows(rows), std::move(units)};
    }
    Matrix units(rows.size(), vectors.getDimensionCount());
    forEachBlockInParallel(rows.size(), 1024, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            vectors.copyRow(rows[i], units.getRow(i));
            normalizer.apply(units.getRow(i));
        }
    });
    return {vectors.words().selectRows(rows), std::move(units)};
}

/// Of the words' unit vectors.
ReducedSpace computePrincipalComponents(const Embedding& vectors, std::span<const std::size_t> rows, std::size_t count,
                                        const TaskContext& task) {
    ReducedSpace components = reduceByPca(selectUnitVectors(vectors, rows),
                                          std::min({count, rows.size(), vectors.getDimensionCount()}), task);
    // A smaller norm is rounding error of the unit vectors.
    const double minimum = 1e-6 * std::sqrt(double(rows.size()));
    const std::size_t found =
        std::ranges::count_if(components.singularValues, [&](double length) { return length > minimum; });
    if (found < count)
        throw Error(
            fmt::format("these words have only {}; select more words", formatCount(found, "principal component")));
    return components;
}

/// Moves the first point in each cell of a grid to a layer of labelled points.
Scatter takeSpreadPoints(Scatter& all) {
    constexpr double cells = 14;
    Scatter named{.colour = all.colour, .labelled = true};
    if (all.points.empty())
        return named;
    const auto [left, right] = std::ranges::minmax(all.points, {}, &Point::x);
    const auto [low, high] = std::ranges::minmax(all.points, {}, &Point::y);
    const auto getCell = [](double value, double from, double to) {
        return to > from ? int(cells * (value - from) / (to - from)) : 0;
    };
    const bool namesAll = all.points.size() <= 60;
    std::set<std::pair<int, int>> taken;
    for (Point& point : std::exchange(all.points, {})) {
        const bool isFirst = taken.emplace(getCell(point.x, left.x, right.x), getCell(point.y, low.y, high.y)).second;
        (isFirst || namesAll ? named : all).points.push_back(std::move(point));
    }
    return named;
}

} // namespace

MapAxis parseMapAxis(std::string_view text) {
    const bool isComponent = toLowerCase(text).starts_with("pc");
    const std::optional<std::size_t> number = parseCount(text.substr(isComponent ? 2 : 0));
    if (!number || (isComponent && *number == 0))
        throw Error(quote(text) + " is neither a dimension, like 12, nor a principal component, like pc1");
    return {isComponent, *number - (isComponent ? 1 : 0)};
}

WordMap mapWords(const EmbeddingPtr& vectors, std::span<const std::string> words, std::size_t count,
                 std::array<MapAxis, 2> axes, std::span<const std::string> names, const TaskContext& task) {
    for (const MapAxis axis : axes) {
        if (!axis.isComponent && axis.index >= vectors->getDimensionCount())
            throw Error(
                fmt::format("the dimensions are 0 to {}, not {}", vectors->getDimensionCount() - 1, axis.index));
    }
    WordMap map;
    const std::vector<std::size_t> rows = words.empty()
                                              ? selectMapRows(*vectors, count, axes, map.note)
                                              : findListedRows(vectors->words(), words, maxMappedWords, map.note);
    const auto componentsFor = [](MapAxis axis) { return axis.isComponent ? axis.index + 1 : 0; };
    const std::size_t requested = std::max(componentsFor(axes[0]), componentsFor(axes[1]));
    const std::optional<ReducedSpace> components =
        requested > 0 ? std::optional(computePrincipalComponents(*vectors, rows, requested, task)) : std::nullopt;
    const auto describe = [&](MapAxis axis) -> Axis {
        if (!axis.isComponent)
            return {fmt::format("{}: {}", axis.index, names[axis.index])};
        const std::vector<double>& lengths = components->singularValues;
        const double fraction =
            components->keptVariance * std::pow(lengths[axis.index], 2) / computeDot(lengths, lengths);
        return {fmt::format("Component {} ({:.1f}% of variance)", axis.index + 1, 100 * fraction)};
    };
    map.x = describe(axes[0]);
    map.y = describe(axes[1]);
    std::vector<float> values(vectors->getDimensionCount());
    map.points.reserve(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!std::ranges::all_of(axes, &MapAxis::isComponent))
            vectors->copyRow(rows[i], values);
        const auto along = [&](MapAxis axis) {
            return axis.isComponent ? (*components->vectors.getDense())(i, axis.index) : values[axis.index];
        };
        const std::string word(vectors->words()[rows[i]]);
        map.points.push_back({along(axes[0]), along(axes[1]), sanitizeUtf8(word), {.word = word}});
    }
    return map;
}

Figure makeWordMapFigure(const WordMap& map, std::span<const std::string> selected) {
    constexpr std::size_t vermilion = 5;
    constexpr std::size_t paleBlue = 7;
    const std::set<std::string> requested(selected.begin(), selected.end());
    Scatter others{.colour = sparseColour};
    Scatter selectedPoints{.colour = vermilion};
    for (const Point& point : map.points)
        (requested.contains(point.link.word.value()) ? selectedPoints : others).points.push_back(point);
    Scatter named = takeSpreadPoints(others);
    others.colour = paleBlue;
    Scatter namedSelected = takeSpreadPoints(selectedPoints);
    return {
        {}, map.x, map.y, {std::move(others), std::move(selectedPoints), std::move(namedSelected), std::move(named)}};
}

} // namespace sparselens
