#pragma once

#include "core/io/tables/table_source.h"

namespace sparselens {

/// Whole records of a text file, and the rows that one thread parses from them.
struct TextBlock : RowBlock {
    std::string buffer;             ///< The records, followed by at least floatParserPadding bytes.
    std::size_t size = 0;           ///< Of the records, each of which ends in a line feed.
    bool isUnterminated = false;    ///< It has the file's last record, which had no line feed.
    std::exception_ptr streamError; ///< The error that ended the stream after these records.
    std::size_t lineCount = 0;      ///< Set by the parser.

    [[nodiscard]] std::string_view getText() const { return {buffer.data(), size}; }
};

/// The first complete records of a text: always several, regardless of their length. `separators` is as for
/// findLastRecordEnd().
std::string_view peekRecords(InputStream& input, std::string_view separators, std::size_t skipLines = 0);

/// Splits the stream, which is at line `firstLine`, into blocks, calls `parse` on them in parallel and then `consume`
/// in order, until that returns false.
void parseTextBlocks(InputStream& input, std::string_view separators, std::size_t firstLine,
                     const std::function<void(TextBlock&)>& parse, const std::function<bool(const TextBlock&)>& consume,
                     const TaskContext& task);

} // namespace sparselens
