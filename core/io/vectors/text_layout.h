#pragma once

#include "core/io/tables/fields.h"
#include "core/io/tables/table_source.h"
#include "core/io/vectors/read_job.h"

namespace sparselens {

/// How the rows of a text file of vectors are written.
struct TextLayout {
    Delimiter delimiter = Delimiter::Space;
    char decimalMark = '.';
    bool allowsGrouping = false; ///< Whether the other mark may separate thousands.
    std::size_t fieldCount = 0;  ///< In a row; more only if its word holds spaces.
    bool startsWithWord = false; ///< Set only where every other field is a value.
    bool hasQuotedWords = false; ///< Between spaces, as R writes them.

    std::optional<std::size_t> declaredRowCount; ///< In a word2vec header.
    std::size_t preambleBytes = 0;               ///< Bytes before the first row.
    std::size_t preambleLines = 0;
    std::size_t bytesPerRow = 1; ///< In the sample.

    /// Joins the fields of a word that holds spaces, like GloVe's ". . .".
    void joinWordFields(Fields& fields) const;
    /// A field as text, without quotes and formula guard.
    [[nodiscard]] std::string getCellText(std::string_view field) const;
};

/// Detects the layout from the first records, `head`, applying the job's overrides. It describes the columns in
/// `table`, and records the detected properties in the job.
TextLayout detectLayout(std::string_view head, Delimiter delimiter, TableSource& table, ReadJob& job);

} // namespace sparselens
