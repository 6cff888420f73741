#include "core/figure/word_figures.h"

#include "core/base/text.h"
#include "core/inspect/ranking.h"
#include "core/io/members.h"
#include "core/numeric/correlation.h"

#include <fmt/format.h>

#include <utility>

namespace sparselens {
namespace {

std::vector<float> getWordValues(const Embedding& vectors, const std::string& word) {
    const auto row = vectors.words().find(word);
    if (!row)
        throw Error(quote(word) + " is not among the words");
    std::vector<float> values(vectors.getDimensionCount());
    vectors.copyRow(*row, values);
    return values;
}

Category makeNamedDimension(std::span<const std::string> names, std::size_t dimension) {
    return {fmt::format("{}: {}", dimension, names[dimension]), {.dimension = dimension}};
}

/// Up to `count` columns with the largest sums of squares, excluding those whose sum is zero.
std::vector<std::size_t> findLargestColumns(const Matrix& values, std::size_t count) {
    Best best(count);
    for (std::size_t column = 0; column < values.getColumnCount(); ++column) {
        float sum = 0;
        for (std::size_t row = 0; row < values.getRowCount(); ++row)
            sum += values(row, column) * values(row, column);
        if (sum > 0)
            best.insert({column, sum});
    }
    std::vector<std::size_t> columns = best.takeIndices();
    if (columns.empty())
        throw Error("every dimension of these words is zero");
    return columns;
}

} // namespace

std::vector<std::size_t> findListedRows(const Lexicon& lexicon, std::span<const std::string> words, std::size_t maximum,
                                        std::string& note) {
    if (words.size() > maximum)
        throw Error(fmt::format("at most {} can be shown, not {}", formatCount(maximum, "word"),
                                fmt::group_digits(words.size())));
    std::vector<std::size_t> rows;
    std::vector<char> isTaken(lexicon.size());
    Lexicon missing;
    for (const std::string& word : words) {
        if (const auto row = lexicon.find(word); !row)
            missing.append(word);
        else if (!std::exchange(isTaken[*row], 1))
            rows.push_back(*row);
    }
    note = formatCount(rows.size(), "word") + '.';
    if (missing.size() > 0)
        note += fmt::format(" The model lacks {}: {}.", fmt::group_digits(missing.size()),
                            sanitizeUtf8(missing.formatSample()));
    if (rows.empty())
        throw Error(words.empty() ? "no words are selected" : note);
    return rows;
}

NotedFigure makeWordHeatmap(const Embedding& vectors, std::span<const std::string> words,
                            std::span<const std::string> names, std::size_t count) {
    NotedFigure sheet;
    const std::vector<std::size_t> rows = findListedRows(vectors.words(), words, maxHeatmapWords, sheet.note);
    Matrix all(rows.size(), vectors.getDimensionCount());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        vectors.copyRow(rows[i], all.getRow(i));
        sheet.figure.y.categories.push_back({sanitizeUtf8(vectors.words()[rows[i]])});
    }

    std::vector<std::pair<double, std::size_t>> centresAndColumns;
    double visibleSquares = 0;
    for (const std::size_t column : findLargestColumns(all, count)) {
        double weights = 0;
        double centre = 0;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const double square = double(all(i, column)) * all(i, column);
            visibleSquares += square;
            weights += square * square;
            centre += square * square * double(i);
        }
        centresAndColumns.emplace_back(centre / weights, column);
    }
    std::ranges::sort(centresAndColumns);

    Matrix cells(rows.size(), centresAndColumns.size());
    for (std::size_t j = 0; j < cells.getColumnCount(); ++j) {
        sheet.figure.x.categories.push_back(makeNamedDimension(names, centresAndColumns[j].second));
        for (std::size_t i = 0; i < cells.getRowCount(); ++i)
            cells(i, j) = all(i, centresAndColumns[j].second);
    }
    const auto [minimum, maximum] = std::ranges::minmax(cells.getValues());
    const double reach = std::max(-minimum, maximum);
    sheet.note += fmt::format(
        " These {} hold {:.0f}% of their sum of squares.", formatCount(cells.getColumnCount(), "dimension"),
        100 * visibleSquares / std::inner_product(all.getValues().begin(), all.getValues().end(), all.data(), 0.0));
    sheet.figure.layers.emplace_back(Heatmap{std::make_shared<const Matrix>(std::move(cells)),
                                             {"Value", minimum < 0 ? -reach : 0, reach, minimum < 0}});
    return sheet;
}

Figure makeWordPairFigure(const Embedding& vectors, const std::string& first, const std::string& second,
                          std::span<const std::string> names) {
    constexpr std::size_t visibleDimensions = 16;
    Matrix both(2, vectors.getDimensionCount());
    std::array<std::vector<double>, 2> units;
    Figure figure{.x = {"Value"}};
    for (std::size_t word = 0; word < 2; ++word) {
        const std::vector<float> values = getWordValues(vectors, word == 0 ? first : second);
        std::ranges::copy(values, both.getRow(word).begin());
        units[word].assign(values.begin(), values.end());
        scaleToUnit(units[word]);
    }
    std::vector<std::size_t> dimensions = findLargestColumns(both, visibleDimensions);
    std::ranges::stable_sort(dimensions, std::greater(),
                             [&](std::size_t dimension) { return both(0, dimension) - both(1, dimension); });

    figure.title =
        sanitizeUtf8(fmt::format("“{}” and “{}”: cosine {:.2f}", first, second, computeDot(units[0], units[1])));
    for (const std::size_t dimension : dimensions)
        figure.y.categories.push_back(makeNamedDimension(names, dimension));
    for (std::size_t word = 0; word < 2; ++word) {
        Bars bars{.name = sanitizeUtf8(word == 0 ? first : second),
                  .colour = word == 0 ? sparseColour : denseColour,
                  .horizontal = true};
        for (const std::size_t dimension : dimensions) {
            bars.positions.push_back(double(bars.positions.size()));
            bars.lengths.push_back(both(word, dimension));
        }
        figure.layers.emplace_back(std::move(bars));
    }
    groupBars(figure);
    return figure;
}

} // namespace sparselens
