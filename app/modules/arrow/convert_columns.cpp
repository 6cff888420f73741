#include "app/modules/arrow/convert_columns.h"

#include "app/modules/arrow/arrow_status.h"

#include <arrow/array.h>
#include <arrow/compute/cast.h>
#include <arrow/extension_type.h>
#include <arrow/record_batch.h>
#include <arrow/scalar.h>
#include <arrow/util/key_value_metadata.h>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

namespace sparselens {
namespace {

using ArrayPtr = std::shared_ptr<arrow::Array>;
using nlohmann::json;

bool isNumeric(const arrow::DataType& type) {
    return arrow::is_numeric(type.id()) || arrow::is_decimal(type.id());
}

bool isList(const arrow::DataType& type) {
    return type.id() == arrow::Type::LIST || type.id() == arrow::Type::LARGE_LIST ||
           type.id() == arrow::Type::FIXED_SIZE_LIST;
}

bool isNumberList(const arrow::DataType& type) {
    return isList(type) && (isNumeric(*type.field(0)->type()) || type.field(0)->type()->id() == arrow::Type::BOOL ||
                            isNumberList(*type.field(0)->type()));
}

template <class Type>
std::vector<typename Type::c_type> convertNumbers(const arrow::Array& array) {
    const ArrayPtr converted = takeValue(
        arrow::compute::Cast(array, arrow::TypeTraits<Type>::type_singleton(), arrow::compute::CastOptions::Unsafe()));
    const auto& numbers = static_cast<const arrow::NumericArray<Type>&>(*converted);
    std::vector<typename Type::c_type> values(numbers.raw_values(), numbers.raw_values() + numbers.length());
    for (std::int64_t i = 0; numbers.null_count() > 0 && i < numbers.length(); ++i) {
        if (numbers.IsNull(i))
            values[i] = NAN;
    }
    return values;
}

ArrowColumn convertTexts(const arrow::Array& array) {
    ArrowColumn column;
    const bool isBinary = arrow::is_binary(array.type_id()) || array.type_id() == arrow::Type::BINARY_VIEW ||
                          array.type_id() == arrow::Type::FIXED_SIZE_BINARY;
    const auto converted = arrow::compute::Cast(array, isBinary ? arrow::large_binary() : arrow::large_utf8());
    for (std::int64_t row = 0; row < array.length(); ++row) {
        if (array.IsNull(row))
            column.appendText({});
        else if (converted.ok())
            column.appendText(static_cast<const arrow::LargeBinaryArray&>(**converted).GetView(row));
        else if (isList(*array.type())) {
            // Such as a list of tags.
            const ArrowColumn items =
                convertTexts(*static_cast<const arrow::BaseListScalar&>(*takeValue(array.GetScalar(row))).value);
            std::string text;
            for (std::size_t item = 0; item + 1 < items.offsets.size(); ++item)
                text.append(item > 0 ? ", " : "").append(items.getText(item));
            column.appendText(text);
        } else
            column.appendText(takeValue(array.GetScalar(row))->ToString());
    }
    return column;
}

/// Replaces each offset into `lists` by the offset into the values that it returns, which omit those of null lists.
template <class ListArray>
ArrayPtr flattenLists(const arrow::Array& array, std::vector<std::uint64_t>& offsets) {
    const auto& lists = static_cast<const ListArray&>(array);
    std::vector<std::uint64_t> starts{0};
    for (std::int64_t i = 0; i < lists.length(); ++i)
        starts.push_back(starts.back() + (lists.IsNull(i) ? 0 : lists.value_length(i)));
    for (std::uint64_t& offset : offsets)
        offset = starts[offset];
    return takeValue(lists.Flatten());
}

ArrowColumn convertLists(ArrayPtr array) {
    ArrowColumn column;
    column.offsets.resize(array->length() + 1);
    std::ranges::iota(column.offsets, 0);
    while (isList(*array->type())) {
        array = array->type_id() == arrow::Type::LIST ? flattenLists<arrow::ListArray>(*array, column.offsets)
                : array->type_id() == arrow::Type::LARGE_LIST
                    ? flattenLists<arrow::LargeListArray>(*array, column.offsets)
                    : flattenLists<arrow::FixedSizeListArray>(*array, column.offsets);
    }
    column.floats = convertNumbers<arrow::FloatType>(*array);
    return column;
}

ArrowColumn convertScalars(const arrow::Array& array) {
    ArrowColumn column;
    if (array.type_id() == arrow::Type::FLOAT || array.type_id() == arrow::Type::HALF_FLOAT) {
        column.floats = convertNumbers<arrow::FloatType>(array);
        return column;
    }
    column.doubles = convertNumbers<arrow::DoubleType>(array);
    // A 64-bit identifier would lose digits.
    const bool isInexact = arrow::is_integer(array.type_id()) &&
                           std::ranges::any_of(column.doubles, [](double value) { return std::abs(value) >= 0x1p53; });
    return isInexact ? convertTexts(array) : column;
}

ArrowColumn convertClassLabels(const arrow::Array& array, const json& names) {
    ArrowColumn column;
    for (const double index : convertNumbers<arrow::DoubleType>(array))
        column.appendText(index >= 0 && index < double(names.size()) ? names[std::size_t(index)].get<std::string>()
                                                                     : "");
    return column;
}

ArrowColumn convertImages(const arrow::StructArray& images) {
    const ArrowColumn bytes = convertTexts(*takeValue(images.GetFlattenedField(0)));
    const ArrowColumn paths = convertTexts(*takeValue(images.GetFlattenedField(1)));
    ArrowColumn column;
    for (std::int64_t row = 0; row < images.length(); ++row)
        column.appendText((bytes.getText(row).empty() ? paths : bytes).getText(row));
    return column;
}

/// `features` is Hugging Face's description of the columns.
void appendColumns(const std::string& name, ArrayPtr array, const json& features, FlatBatch& flat) {
    const auto append = [&](ArrowFieldType type, ArrowColumn column) {
        // pandas' name for an index without one.
        flat.fields.push_back({name.starts_with("__index_level_") ? "" : name, type});
        flat.batch.columns.push_back(std::move(column));
    };
    if (array->type_id() == arrow::Type::EXTENSION)
        array = static_cast<const arrow::ExtensionArray&>(*array).storage();
    const arrow::DataType& type = *array->type();
    if (type.id() == arrow::Type::STRUCT) {
        const auto& members = static_cast<const arrow::StructArray&>(*array);
        if (type.num_fields() == 2 && type.field(0)->name() == "bytes" && type.field(1)->name() == "path")
            return append(ArrowFieldType::Binary, convertImages(members));
        for (int i = 0; i < type.num_fields(); ++i)
            appendColumns(name + '.' + type.field(i)->name(), takeValue(members.GetFlattenedField(i)), features, flat);
    } else if (isNumberList(type)) {
        append(ArrowFieldType::List, convertLists(array));
    } else if (arrow::is_integer(type.id()) && features.contains(name) && features[name].contains("names")) {
        append(ArrowFieldType::Category, convertClassLabels(*array, features[name]["names"]));
    } else if (isNumeric(type)) {
        append(ArrowFieldType::Number, convertScalars(*array));
    } else {
        append(type.id() == arrow::Type::DICTIONARY || type.id() == arrow::Type::BOOL ? ArrowFieldType::Category
                                                                                      : ArrowFieldType::Text,
               convertTexts(*array));
    }
}

} // namespace

FlatBatch flattenBatch(const arrow::RecordBatch& batch) {
    json features;
    if (const auto& metadata = batch.schema()->metadata(); metadata && metadata->Contains("huggingface")) {
        const json description = json::parse(takeValue(metadata->Get("huggingface")), nullptr, false);
        if (const json::json_pointer pointer("/info/features");
            description.is_object() && description.contains(pointer))
            features = description[pointer];
    }
    FlatBatch flat{{}, {std::uint64_t(batch.num_rows()), {}}};
    for (int i = 0; i < batch.num_columns(); ++i)
        appendColumns(batch.column_name(i), batch.column(i), features, flat);
    return flat;
}

} // namespace sparselens
