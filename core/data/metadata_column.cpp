#include "core/data/metadata_column.h"

#include "core/base/index_lists.h"
#include "core/data/lexicon.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace sparselens {

ColumnType parseMetadataType(std::string_view name) {
    const auto type = ColumnType(std::ranges::find(columnTypeNames, name) - columnTypeNames.begin());
    return type < ColumnType::Vector ? type : ColumnType::Text;
}

MetadataColumn::MetadataColumn(std::string name, std::vector<double> numbers)
    : name_(std::move(name)), numbers_(std::move(numbers)) {}

MetadataColumn::MetadataColumn(std::string name, ColumnType type, StringList texts)
    : name_(std::move(name)), type_(type), indices_(makeIndexRange(texts.size())) {
    if (type == ColumnType::Category) {
        Lexicon levels;
        for (std::size_t row = 0; row < texts.size(); ++row)
            indices_[row] = std::uint32_t(levels.findOrAppend(texts[row]));
        texts = levels.getStrings();
    }
    texts_ = std::make_shared<const StringList>(std::move(texts));
}

MetadataColumn::MetadataColumn(std::string name, BlobList pictures)
    : name_(std::move(name)), type_(ColumnType::Picture), indices_(makeIndexRange(pictures.size())),
      pictures_(std::make_shared<const BlobList>(std::move(pictures))) {}

bool MetadataColumn::isMissing(std::size_t row) const {
    if (type_ == ColumnType::Number)
        return std::isnan(numbers_[row]);
    return pictures_ ? indices_[row] == missingIndex || pictures_->isEmpty(indices_[row]) : getText(row).empty();
}

std::string MetadataColumn::formatCell(std::size_t row) const {
    return type_ == ColumnType::Number && !isMissing(row) ? fmt::to_string(numbers_[row]) : std::string(getText(row));
}

std::string MetadataColumn::readPictureBytes(std::size_t row) const {
    return isMissing(row) ? "" : pictures_->read(indices_[row]);
}

MetadataColumn MetadataColumn::selectRows(std::span<const std::size_t> rows) const {
    MetadataColumn selected;
    selected.name_ = name_;
    selected.type_ = type_;
    selected.texts_ = texts_;
    selected.pictures_ = pictures_;
    for (const std::size_t row : rows) {
        if (type_ == ColumnType::Number)
            selected.numbers_.push_back(row == absentRow ? NAN : numbers_[row]);
        else
            selected.indices_.push_back(row == absentRow ? missingIndex : indices_[row]);
    }
    return selected;
}

} // namespace sparselens
