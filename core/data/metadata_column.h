#pragma once

#include "core/base/blob_list.h"
#include "core/base/string_list.h"

#include <array>
#include <span>

namespace sparselens {

enum class ColumnType {
    Text,
    Category, ///< Text or a Boolean with few distinct values.
    Number,
    Date,    ///< ISO 8601 text, which sorts chronologically.
    Picture, ///< An absolute path, or the bytes of an image file.
    Vector   ///< A list of numbers. Only the columns of an input table have this type.
};
inline constexpr std::array<std::string_view, 6> columnTypeNames{"text", "category", "number",
                                                                 "date", "picture",  "vector"};

/// Text for an unknown name, which a later release may have written.
ColumnType parseMetadataType(std::string_view name);

/// The index of a row that does not exist. Selecting it gives missing values.
inline constexpr std::size_t absentRow = SIZE_MAX;

/// One property of every row. A missing value is an empty text or NaN. Copies and selections share the texts.
class MetadataColumn {
public:
    MetadataColumn(std::string name, std::vector<double> numbers);
    /// Equal texts of a Category are stored once.
    MetadataColumn(std::string name, ColumnType type, StringList texts);
    MetadataColumn(std::string name, BlobList pictures);

    [[nodiscard]] const std::string& getName() const { return name_; }
    void setName(std::string name) { name_ = std::move(name); }
    [[nodiscard]] ColumnType getType() const { return type_; }
    [[nodiscard]] std::size_t getRowCount() const {
        return type_ == ColumnType::Number ? numbers_.size() : indices_.size();
    }

    [[nodiscard]] bool isMissing(std::size_t row) const;
    /// Empty unless the type is Number.
    [[nodiscard]] std::span<const double> getNumbers() const { return numbers_; }
    /// Empty for a Number and for a picture's bytes.
    [[nodiscard]] std::string_view getText(std::size_t row) const {
        return texts_ && indices_[row] != missingIndex ? (*texts_)[indices_[row]] : "";
    }
    /// As getText(), but a Number is in its shortest round-trip representation.
    [[nodiscard]] std::string formatCell(std::size_t row) const;

    [[nodiscard]] bool hasPictureBytes() const { return pictures_ != nullptr; }
    /// Requires hasPictureBytes(). Empty if the picture is missing. Thread-safe.
    [[nodiscard]] std::string readPictureBytes(std::size_t row) const;

    /// `rows` may contain absentRow.
    [[nodiscard]] MetadataColumn selectRows(std::span<const std::size_t> rows) const;

private:
    static constexpr std::uint32_t missingIndex = UINT32_MAX;

    MetadataColumn() = default;

    std::string name_;
    ColumnType type_ = ColumnType::Number;
    std::vector<double> numbers_;
    std::vector<std::uint32_t> indices_; ///< For each row, into texts_ or pictures_.
    std::shared_ptr<const StringList> texts_;
    std::shared_ptr<const BlobList> pictures_;
};

} // namespace sparselens
