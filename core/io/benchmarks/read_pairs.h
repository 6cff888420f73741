#pragma once

#include "core/base/task_context.h"
#include "core/data/word_pairs.h"

#include <filesystem>

namespace sparselens {

struct PairsOptions {
    std::string ratingColumn = {}; ///< A heading or a 1-based index. Needed only if the column is ambiguous.
    std::string member = {};       ///< An archive's entry or a workbook's sheet.
    std::string firstColumn = {};
    std::string secondColumn = {};
};

struct LoadedPairs {
    WordPairs pairs;
    std::vector<std::string> detectedProperties; ///< Detected format properties.
};

/// Reads a table with two columns of words and one of ratings.
LoadedPairs readPairs(const std::filesystem::path& path, const PairsOptions& options = {},
                      const TaskContext& task = {});

} // namespace sparselens
