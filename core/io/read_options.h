#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace sparselens {

/// The formats that have no signature, so that detection can confuse them.
enum class Encoding { Detect, Text, Word2VecBinary, RawFloat32 };
inline constexpr std::array<std::string_view, 4> encodingNames{"auto", "text", "word2vec-binary", "float32"};

enum class Delimiter { Detect, Space, Tab, Comma, Semicolon };
inline constexpr std::array<std::string_view, 5> delimiterNames{"auto", "space", "tab", "comma", "semicolon"};

/// The other of the two may separate thousands.
enum class DecimalMark { Detect, Point, Comma };
inline constexpr std::array<std::string_view, 3> decimalMarkNames{"auto", "point", "comma"};

/// The policy for rows with a duplicate word.
enum class Repeats {
    Detect, ///< KeepFirst where each row is only a word and its values; KeepAll otherwise.
    KeepFirst,
    KeepAll
};
inline constexpr std::array<std::string_view, 3> repeatsNames{"auto", "first", "all"};

enum class Storage {
    Detect, ///< Sparse for a MODEL and for a file in a sparse format.
    Dense,
    Sparse
};
inline constexpr std::array<std::string_view, 3> storageNames{"auto", "dense", "sparse"};

/// Row filters for a vector file, and overrides of format detection. The defaults keep and detect everything.
struct ReadOptions {
    std::filesystem::path labels;   ///< Row labels for an unlabelled matrix.
    std::optional<std::size_t> top; ///< Keep the first rows of the file.
    std::filesystem::path words;    ///< Of those, keep the words listed here.

    std::string member;       ///< The archive entry, sheet or array to read; "entry/array" if nested.
    std::string labelMember;  ///< The array or archive entry that names the rows.
    std::string labelColumn;  ///< The column of words in a table: its heading, or its 1-based index.
    std::string textColumn;   ///< The same. If there are two tables, this is that of the vectors.
    std::string vectorColumn; ///< As assignValueColumns() takes it.
    std::string imageColumn;
    std::filesystem::path metadata;      ///< A table to attach.
    std::string metadataKey;             ///< As AttachOptions::keyColumn.
    std::string where;                   ///< A RowCondition, applied after `top` and `words`.
    std::filesystem::path labelMetadata; ///< The metadata that Sparselens wrote beside `labels`.
    Encoding encoding = Encoding::Detect;
    DecimalMark decimalMark = DecimalMark::Detect;
    Delimiter delimiter = Delimiter::Detect;
    std::size_t skipLines = 0;
    std::optional<bool> header;            ///< Whether the first line that is not skipped is a header.
    std::optional<bool> wordColumn;        ///< Whether rows of text hold their words.
    std::optional<bool> transpose;         ///< Whether an array's columns are the words. Unset: the labels decide.
    std::optional<std::size_t> dimensions; ///< Of raw float32 values.
    Repeats repeats = Repeats::Detect;
    Storage storage = Storage::Detect;

    /// Whether compressed data are read to their checksum even where `top` needs only their start. Unset means true.
    std::optional<bool> verify;

    /// If set, a matrix of more bytes stays in its file if it is stored there row by row, without compression.
    /// The default is half of the available memory.
    std::optional<std::size_t> diskAbove;

    [[nodiscard]] const std::string& getTextColumn() const { return textColumn.empty() ? labelColumn : textColumn; }

    bool operator==(const ReadOptions&) const = default;
};

} // namespace sparselens
