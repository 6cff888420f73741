#pragma once

#include "core/data/lexicon.h"
#include "core/io/bytes/open_input.h"
#include "core/io/metadata/row_table.h"

namespace sparselens {

struct WordListOptions {
    std::string column = {}; ///< A heading or a 1-based index.
    /// Acceptable word counts for the rows to be labelled. Determines whether blank lines are labels.
    std::vector<std::size_t> expected = {};
    std::string member = {};
    std::string pictureColumn = {};
};

/// Reads words: one per line, a column of a table (which has a header if it has several columns), an array of strings,
/// or JSON (a list, or an object from word to row). A table's other columns become metadata.
RowTable readWordList(const std::filesystem::path& path, const WordListOptions& options = {},
                      const TaskContext& task = {});

/// One word per line, with no detection, and no trimming except of the line terminator.
Lexicon parseLineLexicon(std::string_view text);
std::string toLines(const Lexicon& words);
Lexicon getLexicon(std::span<const std::string> words);

} // namespace sparselens
