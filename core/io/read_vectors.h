#pragma once

#include "core/base/error.h"
#include "core/data/model.h"
#include "core/io/members.h"
#include "core/io/read_options.h"
#include "core/io/tables/columns.h"

namespace sparselens {

struct LoadedVectors {
    EmbeddingPtr vectors;
    ModelPtr model;                              ///< Set if a MODEL directory was read.
    std::string format;                          ///< E.g. "glove", "word2vec-binary" or "npy".
    std::vector<std::string> detectedProperties; ///< Detected format properties, such as "gzip" or "decimal commas".
    std::vector<Warning> warnings;
    std::vector<Member> members = {}; ///< The matrices that `member` can name in this file, if it holds arrays.
};

/// Reads vectors in any format of docs/formats.md, detected by content. `path` may also be a MODEL directory. Throws
/// Error, or MemberSelectionError (members.h) if the file holds several candidates and `options.member` is empty.
LoadedVectors readVectors(const std::filesystem::path& path, const ReadOptions& options = {},
                          const TaskContext& task = {});

/// A lower bound on the number of dimensions, from the header of an uncompressed .npy. 1 for other files.
std::size_t peekMinDimensions(const std::filesystem::path& path);

/// Indices of a table's columns. The others are metadata.
struct TableRoles {
    std::vector<std::size_t> values;
    std::optional<std::size_t> label;
    std::optional<std::size_t> picture;
};

/// The first rows of a table of vectors.
struct TablePreview {
    std::vector<TableColumn> columns; ///< Empty if the file is not a table.
    std::vector<TableRow> rows;
    TableRoles roles = {}; ///< Those that were assigned before any ambiguity.
};

/// As readVectors(), but only as far as the first `rows` rows, whatever their words and metadata. `table` is filled
/// even if it throws.
LoadedVectors previewVectors(const std::filesystem::path& path, ReadOptions options, std::size_t rows,
                             TablePreview& table, const TaskContext& task = {});

} // namespace sparselens
