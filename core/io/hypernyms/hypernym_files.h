#pragma once

// The files of SemEval-2018 Task 9, and plain lists of pairs. docs/lattices.md describes them.

#include "core/base/task_context.h"
#include "core/data/hypernym_task.h"

#include <filesystem>
#include <span>

namespace sparselens {

/// A term on each line, and optionally its type. With `gold`, that file has each query's hypernyms, line for line.
HypernymTask readHypernymQueries(const std::filesystem::path& queries, const std::filesystem::path& gold = {},
                                 const TaskContext& taskContext = {});

/// Rows of a term, one of its hypernyms and, optionally, its type.
HypernymTask readHypernymPairs(const std::filesystem::path& path, const TaskContext& taskContext = {});

/// Queries with their `gold` or, if that is empty, pairs.
HypernymTask readHypernymTraining(const std::filesystem::path& path, const std::filesystem::path& gold,
                                  const TaskContext& taskContext = {});

struct GoldAndPredictions {
    std::vector<TermList> gold;
    std::vector<TermList> predictions; ///< A blank line predicts nothing.
};

GoldAndPredictions readGoldAndPredictions(const std::filesystem::path& gold, const std::filesystem::path& predictions,
                                          const TaskContext& taskContext = {});

/// A term on each line.
Lexicon readVocabulary(const std::filesystem::path& path, const TaskContext& taskContext = {});
/// A term and its count on each line, in either order.
TermCounts readTermCounts(const std::filesystem::path& path, const TaskContext& taskContext = {});

/// A list on each line, with tabs between its terms.
void writeTermLists(const std::filesystem::path& path, std::span<const TermList> lists);

} // namespace sparselens
