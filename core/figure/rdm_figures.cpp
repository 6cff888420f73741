#include "core/figure/rdm_figures.h"

#include "core/base/index_lists.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/eval/clustering.h"
#include "core/eval/rdms.h"
#include "core/figure/model_figures.h"
#include "core/numeric/correlation.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numeric>

namespace sparselens {
namespace {

using SharedWords = std::shared_ptr<const Lexicon>;

/// Participants are measured in individual units, so a mean of percentiles is taken over percentiles.
Rdm computeSourceRdm(const RdmSource& source, const SharedWords& words, bool percentiles,
                     std::vector<Warning>& warnings, const TaskContext& taskContext) {
    const auto scaled = [&](Rdm rdm) {
        taskContext.throwIfCancelled();
        return percentiles ? computePercentileRdm(std::move(rdm)) : std::move(rdm);
    };
    if (source.vectors)
        return scaled(computeCorrelationRdm({source.name, source.vectors}, words, warnings, taskContext));
    std::vector<Rdm> aligned;
    for (const auto& participant : source.participants)
        aligned.push_back(scaled(alignRdm(*participant, words)));
    return scaled(computeMeanRdm(aligned, source.name));
}

/// The words that every source has, each once, with a note on the excluded words.
std::vector<CategorisedWord> findCoveredWords(std::span<const RdmSource> sources,
                                              std::span<const CategorisedWord> words, std::string& note) {
    if (words.size() > maxVisibleRdmWords)
        throw Error(fmt::format("At most {} can be shown, not {}.", formatCount(maxVisibleRdmWords, "word"),
                                fmt::group_digits(words.size())));
    Lexicon seen;
    std::vector<CategorisedWord> covered;
    std::vector<Lexicon> lacking(sources.size());
    for (const CategorisedWord& entry : words) {
        if (seen.findExactly(entry.word))
            continue;
        seen.append(entry.word);
        const auto without =
            std::ranges::find_if(sources, [&](const RdmSource& source) { return !source.has(entry.word); });
        if (without == sources.end())
            covered.push_back(entry);
        else
            lacking[std::size_t(without - sources.begin())].append(entry.word);
    }
    note = formatCount(seen.size(), "word") + '.';
    if (covered.size() < seen.size())
        note = fmt::format("{} of {}", fmt::group_digits(covered.size()), note);
    for (std::size_t s = 0; s < sources.size(); ++s) {
        if (lacking[s].size() > 0)
            note += fmt::format(" {} lacks {}: {}.", sources[s].name, fmt::group_digits(lacking[s].size()),
                                sanitizeUtf8(lacking[s].formatSample()));
    }
    if (covered.size() < 3)
        throw Error(
            note +
            " An RDM requires at least 3 words that all of its sources have: select other words, or fewer sources.");
    return covered;
}

SharedWords makeLexiconFromEntries(std::span<const CategorisedWord> words) {
    const auto items = std::make_shared<Lexicon>();
    for (const CategorisedWord& entry : words)
        items->append(entry.word);
    return items;
}

void categoriseByDimension(std::span<CategorisedWord> words, std::span<const RdmSource> sources) {
    const auto sparse = std::ranges::find_if(
        sources, [](const RdmSource& source) { return source.vectors && source.vectors->getSparse(); });
    if (sparse == sources.end())
        throw Error("These words have no categories. List them like “animals: dog, cat”, or add a sparse model, whose "
                    "dimensions then serve.");
    const Embedding& codes = *sparse->vectors;
    const std::vector<Ranking> top = topWords(codes, 1);
    for (CategorisedWord& entry : words) {
        const Ranking strongest = listWordDimensions(codes, codes.words().find(entry.word).value());
        if (!strongest.empty())
            entry.category =
                fmt::format("{} {}", strongest[0].index, listWords(codes.words(), top[strongest[0].index], 1));
    }
}

Dendrogram computeDendrogram(const Clustering& tree) {
    const auto [lowest, highest] = std::ranges::minmax(tree.merges, {}, &Merge::distance);
    const double floor = std::min(0.0, lowest.distance);
    // Each cluster's height and row.
    std::vector<std::pair<double, double>> positions(tree.order.size());
    for (std::size_t row = 0; row < tree.order.size(); ++row)
        positions[tree.order[row]] = {0, double(row)};
    Dendrogram dendrogram;
    for (const Merge& merge : tree.merges) {
        const double height = highest.distance > floor ? (merge.distance - floor) / (highest.distance - floor) : 1;
        const auto [leftHeight, leftRow] = positions[merge.left];
        const auto [rightHeight, rightRow] = positions[merge.right];
        dendrogram.segments.insert(dendrogram.segments.end(), {{leftHeight, leftRow, height, leftRow},
                                                               {rightHeight, rightRow, height, rightRow},
                                                               {height, leftRow, height, rightRow}});
        positions.emplace_back(height, (leftRow + rightRow) / 2);
    }
    return dendrogram;
}

/// The diagonal holds no information, and is left without a value.
Matrix makeOrderedSquare(const Rdm& rdm, std::span<const std::size_t> order) {
    Matrix square(order.size(), order.size());
    std::vector<std::size_t> rowIndices(order.size());
    for (std::size_t row = 0; row < order.size(); ++row)
        rowIndices[order[row]] = row;
    // Neighbouring items share the cache lines of a condensed RDM, so it is read in the items' order.
    forEachBlockInParallel(order.size(), 8, [&](std::size_t begin, std::size_t end) {
        for (std::size_t j = 0; j < order.size(); ++j) {
            for (std::size_t i = begin; i < end; ++i)
                square(rowIndices[i], rowIndices[j]) = i == j ? NAN : float(rdm.getDistance(i, j));
        }
    });
    return square;
}

/// Extends a scale to cover the values, which may be NaN.
void widenScale(ColourScale& scale, std::span<const float> values) {
    for (const double value : values) {
        // A comparison with NaN is false, which keeps the first argument.
        scale.from = std::min(scale.from, scale.diverging ? -std::abs(value) : value);
        scale.to = std::max(scale.to, scale.diverging ? std::abs(value) : value);
    }
}

Figure makeSquarePanel(std::string title, Figure axes, Matrix values, const ColourScale& scale) {
    axes.title = std::move(title);
    axes.layers.insert(axes.layers.begin(), Heatmap{std::make_shared<const Matrix>(std::move(values)), scale, true});
    return axes;
}

/// Axes, with lines between the categories if the words are in their order and those are few.
Figure makeWordAxes(std::span<const CategorisedWord> words, std::span<const std::size_t> order, bool byCategory) {
    constexpr std::size_t maxBorders = 30;
    Figure axes;
    Guides borders;
    const double end = double(order.size()) - 0.5;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const auto& [word, category] = words[order[i]];
        axes.x.categories.push_back({sanitizeUtf8(word), {.word = word}});
        axes.y.categories.push_back(
            {sanitizeUtf8(byCategory && !category.empty() ? word + " (" + category + ')' : word), {.word = word}});
        if (const double at = double(i) - 0.5; byCategory && i > 0 && category != words[order[i - 1]].category)
            borders.segments.insert(borders.segments.end(), {{at, -0.5, at, end}, {-0.5, at, end, at}});
    }
    if (!borders.segments.empty() && borders.segments.size() <= 2 * maxBorders)
        axes.layers.emplace_back(std::move(borders));
    return axes;
}

/// Categories in the order in which they first appear.
void sortByCategory(std::span<std::size_t> order, std::span<const CategorisedWord> words) {
    std::map<std::string_view, std::size_t> firstEntries;
    for (const CategorisedWord& entry : words)
        firstEntries.emplace(entry.category, firstEntries.size());
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return firstEntries[words[i].category]; });
}

} // namespace

RdmComparison compareRdms(std::span<const RdmSource> sources, std::span<const CategorisedWord> words,
                          const RdmLayout& layout, const TaskContext& taskContext) {
    RdmComparison sheet;
    std::vector<CategorisedWord> covered = findCoveredWords(sources, words, sheet.note);
    const SharedWords items = makeLexiconFromEntries(covered);
    std::vector<std::size_t> order = makeIndexRange<std::size_t>(covered.size());
    if (layout.order == RdmOrder::Category) {
        if (std::ranges::all_of(covered, [](const CategorisedWord& entry) { return entry.category.empty(); }))
            categoriseByDimension(covered, sources);
        sortByCategory(order, covered);
    }

    std::vector<Warning> warnings;
    std::vector<Matrix> squares;
    std::optional<Clustering> tree;
    ColourScale scale =
        layout.percentiles ? ColourScale{"Distance, percentile", 0, 100} : ColourScale{"Distance", HUGE_VAL, -HUGE_VAL};
    for (const RdmSource& source : sources) {
        const bool leads = layout.order == RdmOrder::Clustering && !tree;
        // The tree is computed from the distances themselves, so that the choice of scale does not reorder the words.
        Rdm rdm = computeSourceRdm(source, items, layout.percentiles && !leads, warnings, taskContext);
        if (leads) {
            std::optional<Rdm> ranked;
            forEachBlockInParallel(layout.percentiles ? 2 : 1, 1, [&](std::size_t task, std::size_t /*end*/) {
                if (task == 0)
                    tree = clusterItems(rdm, taskContext);
                else
                    ranked = source.vectors ? computePercentileRdm(rdm)
                                            : computeSourceRdm(source, items, true, warnings, taskContext);
            });
            order = tree->order;
            if (ranked)
                rdm = std::move(*ranked);
        }
        for (double& distance : rdm.distances)
            distance *= layout.percentiles ? 100 : 1;
        widenScale(scale, squares.emplace_back(makeOrderedSquare(rdm, order)).getValues());
    }
    if (scale.from >= scale.to)
        scale.to = (scale.from = std::isfinite(scale.from) ? scale.from : 0) + 1;

    const Figure axes = makeWordAxes(covered, order, layout.order == RdmOrder::Category);
    std::vector<Figure>& panels = sheet.figure.panels;
    if (layout.difference && sources.size() > 1) {
        Matrix difference = squares[0];
        std::ranges::transform(squares[0].getValues(), squares[1].getValues(), difference.data(), std::minus());
        ColourScale around{"Difference", -1e-6, 1e-6, true};
        widenScale(around, difference.getValues());
        panels.push_back(
            makeSquarePanel(sources[0].name + " − " + sources[1].name, axes, std::move(difference), around));
    }
    for (std::size_t s = sources.size(); s-- > 0;)
        panels.insert(panels.begin(), makeSquarePanel(sources[s].name, axes, std::move(squares[s]), scale));
    if (tree)
        panels.front().layers.emplace_back(computeDendrogram(*tree));
    for (const Warning& warning : warnings)
        sheet.note += ' ' + warning.getMessage() + '.';
    return sheet;
}

Figure makeSecondLevelFigure(std::span<const std::string> names, Matrix correlations) {
    ColourScale scale{"Spearman's ρ", -0.01, 0.01, true};
    for (std::size_t i = 0; i < names.size(); ++i)
        correlations(i, i) = NAN;
    widenScale(scale, correlations.getValues());
    const Axis axis{.categories = makeNamedCategories(names)};
    return makeSquarePanel({}, {.x = axis, .y = axis}, std::move(correlations), scale);
}

RdmComparison compareSources(std::span<const RdmSource> sources, std::span<const RdmSource> selected,
                             std::span<const CategorisedWord> requested, const TaskContext& taskContext) {
    std::string note;
    const SharedWords items = makeLexiconFromEntries(findCoveredWords(selected, requested, note));
    const Lexicon& words = *items;
    std::vector<std::string> names;
    std::vector<Rdm> rdms;
    std::vector<Warning> warnings;
    Lexicon leftOut;
    for (const RdmSource& source : sources) {
        bool hasAll = true;
        for (std::size_t i = 0; hasAll && i < words.size(); ++i)
            hasAll = source.has(words[i]);
        if (hasAll) {
            names.push_back(source.name);
            rdms.push_back(computeSourceRdm(source, items, source.participants.size() > 1, warnings, taskContext));
        } else {
            leftOut.append(source.name);
        }
    }
    const std::vector<std::uint32_t> cells = rdms.size() < 2 ? std::vector<std::uint32_t>() : getAllCells(rdms);
    if (cells.size() < 3)
        throw Error("The second level requires at least 2 models or participants that have all of the words.");
    for (Rdm& rdm : rdms) {
        taskContext.throwIfCancelled();
        rdm.distances = SortedValues(gatherValues(rdm, cells)).computeStandardizedRanks();
    }
    Matrix correlations(rdms.size(), rdms.size());
    for (std::size_t i = 0; i < rdms.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j)
            correlations(i, j) = correlations(j, i) = float(computeDot(rdms[i].distances, rdms[j].distances));
    }
    RdmComparison sheet{makeSecondLevelFigure(names, std::move(correlations)), note};
    if (leftOut.size() > 0)
        sheet.note += fmt::format(" Left out, for lack of some words: {}.", leftOut.formatSample());
    return sheet;
}

Figure makeSharedDimensionsFigure(const EmbeddingPtr& model, std::size_t firstRow, std::size_t secondRow,
                                  const DimensionNamer& getName) {
    const Embedding& codes = *model;
    const std::array rows{firstRow, secondRow};
    DoubleMatrix both = selectNormalizedVectors({{}, model}, codes.words(), rows);
    scaleToUnit(both.getRow(0));
    scaleToUnit(both.getRow(1));
    Ranking fractions;
    for (std::size_t dimension = 0; dimension < both.columns; ++dimension) {
        if (const auto fraction = float(both(0, dimension) * both(1, dimension)); fraction != 0)
            fractions.push_back({dimension, fraction});
    }
    std::ranges::sort(fractions, ranksBefore);
    std::vector<std::string> names;
    for (const Scored& fraction : fractions)
        names.push_back(getName(0, fraction.index));
    Figure figure = fractions.empty() ? Figure() : makeWordFigure(fractions, names, sparseColour);
    figure.title =
        sanitizeUtf8(fmt::format("“{}” and “{}” share {}", codes.words()[firstRow], codes.words()[secondRow],
                                 fractions.empty() ? "no dimension" : formatCount(fractions.size(), "dimension")));
    figure.x.title = fmt::format("Part of their cosine, {:.2f}", computeDot(both.getRow(0), both.getRow(1)));
    return figure;
}

} // namespace sparselens
