#include "core/figure/model_figures.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

constexpr std::size_t histogramBins = 30;

std::size_t getColour(const Embedding& vectors) {
    return vectors.getSparse() ? sparseColour : denseColour;
}

Figure makeEmptyBarChart(std::string title, std::string valueTitle, std::size_t colour) {
    return {.title = std::move(title),
            .x = {.title = std::move(valueTitle)},
            .layers = {Bars{.colour = colour, .horizontal = true}}};
}

void appendBar(Figure& figure, Category category, double length) {
    auto& bars = std::get<Bars>(figure.layers.front());
    bars.positions.push_back(double(figure.y.categories.size()));
    bars.lengths.push_back(length);
    figure.y.categories.push_back(std::move(category));
}

Figure makeTraceFigure(std::span<const TracePoint> trace, std::string title, double TracePoint::* value, double scale,
                       std::size_t colour) {
    if (trace.empty())
        return {.title = std::move(title)};
    Curve curve{.colour = colour};
    for (const TracePoint& point : trace) {
        curve.x.push_back(point.passes);
        curve.y.push_back(point.*value * scale);
    }
    return {.title = std::move(title), .x = {.title = "Passes over the words", .from = 0}, .layers = {curve}};
}

} // namespace

Figure makeTopWordsFigure(const Embedding& vectors, const Ranking& top) {
    Figure figure = makeEmptyBarChart("Top words", "Value", getColour(vectors));
    for (const Scored& entry : top) {
        const std::string word(vectors.words()[entry.index]);
        appendBar(figure, {sanitizeUtf8(word), {.word = word}}, entry.value);
    }
    return figure;
}

Figure makeDimensionsFigure(const Embedding& vectors, std::span<const Ranking> top,
                            std::span<const std::size_t> dimensions) {
    Figure figure;
    for (const std::size_t dimension : dimensions) {
        figure.panels.push_back(makeTopWordsFigure(vectors, top[dimension]));
        figure.panels.back().title = fmt::format("Dimension {}", dimension);
    }
    return figure;
}

Figure makeActivationsFigure(const Embedding& vectors, std::size_t dimension) {
    const Histogram histogram = computeHistogram(vectors, dimension, histogramBins);
    Bars bars{.colour = getColour(vectors), .width = histogram.binWidth};
    for (std::size_t bin = 0; bin < histogram.counts.size(); ++bin) {
        if (histogram.counts[bin] == 0)
            continue;
        bars.positions.push_back(histogram.start + (double(bin) + 0.5) * histogram.binWidth);
        bars.lengths.push_back(double(histogram.counts[bin]));
    }
    const double zeros = 100.0 * double(histogram.zeros) / double(vectors.getRowCount());
    return {.title = fmt::format("Activations ({:.{}f}% zero)", zeros, zeros < 0.05 ? 0 : 1),
            .x = {.title = histogram.zeros > 0 ? "Value, if not zero" : "Value"},
            .y = {.title = "Words"},
            .layers = {bars}};
}

Figure makeCoherenceFigure(std::span<const std::string> views, std::span<const std::optional<double>> coherence) {
    Figure figure = makeEmptyBarChart("Coherence above chance", {}, thirdColour);
    // One scale for all dimensions, so that bars can be compared while browsing.
    figure.x.to = 1;
    for (std::size_t view = 0; view < views.size(); ++view) {
        if (coherence[view])
            appendBar(figure, {views[view]}, *coherence[view]);
    }
    return figure;
}

Figure makeWordFigure(const Ranking& dimensions, std::span<const std::string> names, std::size_t colour) {
    Figure figure = makeEmptyBarChart({}, "Weight", colour);
    for (std::size_t i = 0; i < dimensions.size(); ++i)
        appendBar(figure, {names[i], {.dimension = dimensions[i].index}}, dimensions[i].value);
    return figure;
}

Figure makeObjectiveFigure(std::span<const TracePoint> trace) {
    const std::string value = trace.empty() ? "" : fmt::format(": {:.5g}", trace.back().objective);
    return makeTraceFigure(trace, "Objective per word" + value, &TracePoint::objective, 1, sparseColour);
}

Figure makeSparsityFigure(std::span<const TracePoint> trace) {
    const std::string value = trace.empty() ? "" : fmt::format(": {:.1f}%", 100 * trace.back().sparsity);
    return makeTraceFigure(trace, "Sparsity" + value, &TracePoint::sparsity, 100, thirdColour);
}

} // namespace sparselens
