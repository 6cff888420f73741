#pragma once

#include "core/base/task_context.h"
#include "core/data/embedding.h"
#include "core/data/rdm.h"
#include "core/eval/clustering.h"
#include "core/figure/report.h"

#include <filesystem>

namespace sparselens {

/// A model, a participant, or the mean of several participants.
struct RdmSource {
    std::string name;
    EmbeddingPtr vectors = {};
    std::vector<std::shared_ptr<const Rdm>> participants = {};

    [[nodiscard]] bool has(std::string_view word) const;
};

struct CategorisedWord {
    std::string word;
    std::string category = {};
};

/// Parses words separated by commas, tabs or newlines. "animals:" assigns the following words to that category.
std::vector<CategorisedWord> parseWordList(std::string_view text);

/// A list of words, with the categories of a column of that name if there is one.
std::vector<CategorisedWord> readCategorisedWords(const std::filesystem::path& path,
                                                  const TaskContext& taskContext = {});

/// In a participant's order if there is one, and otherwise in the first model's. If that has no more than `count`
/// words, they are all listed, so that a comparison reports which are excluded.
std::vector<CategorisedWord> findFirstSharedWords(std::span<const RdmSource> sources, std::size_t count);

enum class RdmOrder { Specified, Category, Clustering };
inline constexpr std::array<std::string_view, 3> rdmOrderNames{"given", "category", "clustering"};

struct RdmLayout {
    /// Clustering uses the first source. Where no word has a category, each takes its strongest dimension in the first
    /// sparse source.
    RdmOrder order = RdmOrder::Specified;
    bool percentiles = true; ///< Within each RDM, so that one scale suits all.
    bool difference = true;  ///< Of the first two sources.
};

/// Above this word count, comparing three RDMs would need more than 1 GB.
inline constexpr std::size_t maxVisibleRdmWords = 5000;

struct RdmComparison {
    Figure figure;
    std::string note = {}; ///< What was excluded, and why.
};

/// Heatmaps in one order and on one scale, over the words that every source has. Each category links to its word.
/// Throws Error if fewer than three are left.
RdmComparison compareRdms(std::span<const RdmSource> sources, std::span<const CategorisedWord> words,
                          const RdmLayout& layout, const TaskContext& taskContext = {});

/// Spearman's rho between the RDMs of every two sources that have all the words which the `selected` ones share.
RdmComparison compareSources(std::span<const RdmSource> sources, std::span<const RdmSource> selected,
                             std::span<const CategorisedWord> requested, const TaskContext& taskContext = {});
Figure makeSecondLevelFigure(std::span<const std::string> names, Matrix correlations);

/// The dimensions that two words of a sparse model share, by their contribution to their cosine.
Figure makeSharedDimensionsFigure(const EmbeddingPtr& model, std::size_t firstRow, std::size_t secondRow,
                                  const DimensionNamer& getName);

} // namespace sparselens
