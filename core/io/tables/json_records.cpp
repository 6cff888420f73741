#include "core/io/tables/json_records.h"

#include "core/io/tables/number.h"

#include <algorithm>
#include <unordered_map>

namespace sparselens {
namespace {

using simdjson::dom::array;
using simdjson::dom::element;
using simdjson::dom::object;
using JsonFields = std::vector<JsonField>;

array asArray(element value) {
    return value.get_array().value_unsafe();
}
object asObject(element value) {
    return value.get_object().value_unsafe();
}

/// Unset unless `value` is an array with elements.
std::optional<element> findFirstElement(element value) {
    return value.is_array() && asArray(value).size() > 0 ? std::optional(*asArray(value).begin()) : std::nullopt;
}

bool isNumberList(element value) {
    const auto first = findFirstElement(value);
    return first && first->is_number();
}

bool isRecordList(element value) {
    const auto first = findFirstElement(value);
    return first && first->is_object();
}

std::string joinKeys(std::string_view prefix, std::string_view key) {
    return prefix.empty() ? std::string(key) : std::string(prefix).append(".").append(key);
}

void appendFields(std::string key, element value, JsonFields& fields) {
    if (!value.is_object())
        return fields.push_back({std::move(key), value});
    for (const auto [name, member] : asObject(value))
        appendFields(joinKeys(key, name), member, fields);
}

template <class Predicate>
JsonFields::const_iterator findField(const JsonFields& fields, Predicate predicate) {
    return std::ranges::find_if(fields,
                                [&](const JsonField& field) { return predicate(std::get<element>(field.value)); });
}

JsonFields makeRecord(element value) {
    JsonFields fields;
    if (value.is_object()) {
        appendFields({}, value, fields);
    } else if (!value.is_array() ||
               (isNumberList(value) && std::all_of(asArray(value).begin(), asArray(value).end(),
                                                   [](element cell) { return cell.is_number() || cell.is_null(); }))) {
        fields.push_back({{positionPrefix, '0'}, value});
    } else {
        for (const element cell : asArray(value))
            fields.push_back({positionPrefix + std::to_string(fields.size()), cell});
    }
    return fields;
}

/// Visits each element of `list` with the `outer` fields. An API marks its elements with "object", and orders them by
/// "index".
bool visitList(array list, const JsonFields& outer, const VisitRecord& visit) {
    std::vector<element> elements(list.begin(), list.end());
    const bool isResponse =
        !elements.empty() && !elements.front()["object"].error() && elements.front()["index"].is_uint64();
    if (isResponse)
        std::ranges::stable_sort(elements, {}, [](element item) {
            return item["index"].is_uint64() ? item["index"].get_uint64().value_unsafe() : UINT64_MAX;
        });
    return std::ranges::all_of(elements, [&](element item) {
        JsonFields fields = makeRecord(item);
        if (isResponse)
            std::erase_if(fields, [](const JsonField& field) { return field.key == "object" || field.key == "index"; });
        fields.insert_range(fields.begin(), outer);
        return visit(fields);
    });
}

/// pandas' orient="split".
void visitSplitFrame(element root, const VisitRecord& visit) {
    const std::vector<element> names(asArray(root["columns"]).begin(), asArray(root["columns"]).end());
    std::vector<element> index;
    if (root["index"].is_array())
        index.assign(asArray(root["index"]).begin(), asArray(root["index"]).end());
    std::size_t rowIndex = 0;
    for (const element row : asArray(root["data"])) {
        JsonFields fields;
        if (rowIndex < index.size())
            fields.push_back({{}, index[rowIndex++]});
        std::size_t column = 0;
        for (const element cell : row.is_array() ? asArray(row) : asArray(root["data"])) {
            const element name = column < names.size() ? names[column] : cell;
            fields.push_back(
                {name.is_string() ? std::string(name.get_string().value_unsafe()) : simdjson::minify(name), cell});
            ++column;
        }
        if (!visit(fields))
            return;
    }
}

/// Whether an object of objects has a column in each, like pandas' default, and not a row.
bool hasColumnInEachMember(object root) {
    const auto [key, value] = *root.begin();
    const object first = asObject(value);
    const auto isLikeFirst = [&](element cell) {
        const element firstCell = (*first.begin()).value;
        return cell.is_null() || cell.type() == firstCell.type() || (cell.is_number() && firstCell.is_number());
    };
    if (first.size() < 2 ||
        !std::all_of(first.begin(), first.end(), [&](auto member) { return isLikeFirst(member.value); }))
        return false;
    const bool hasOnlyNumbers = std::all_of(root.begin(), root.end(), [](auto member) {
        return asObject(member.value).size() == 0 || (*asObject(member.value).begin()).value.is_number();
    });
    return !hasOnlyNumbers || parseCount(key).has_value();
}

void visitColumnObjects(object root, const VisitRecord& visit) {
    std::vector<JsonFields> rows;
    std::unordered_map<std::string_view, std::size_t> rowByKey;
    for (const auto [name, column] : root) {
        for (const auto [key, cell] : asObject(column)) {
            const auto [entry, isNew] = rowByKey.try_emplace(key, rows.size());
            if (isNew)
                rows.push_back({{{}, key}});
            appendFields(std::string(name), cell, rows[entry->second]);
        }
    }
    std::ignore = std::ranges::all_of(rows, visit);
}

/// The arrays among `members` with `rowCount` elements are the columns.
void visitColumnArrays(const JsonFields& members, std::size_t rowCount, const VisitRecord& visit) {
    std::vector<std::pair<std::string, array::iterator>> columns;
    for (const JsonField& member : members) {
        if (const element value = std::get<element>(member.value);
            value.is_array() && asArray(value).size() == rowCount)
            columns.emplace_back(member.key, asArray(value).begin());
    }
    for (std::size_t row = 0; row < rowCount; ++row) {
        JsonFields fields;
        for (auto& [name, cell] : columns)
            appendFields(name, *cell++, fields);
        if (!visit(fields))
            return;
    }
}

void visitLabelledMembers(object root, const VisitRecord& visit) {
    for (const auto [label, value] : root) {
        JsonFields fields{{"key", label}};
        appendFields(value.is_object() ? "" : value.is_string() ? "value" : "vector", value, fields);
        if (!visit(fields))
            return;
    }
}

} // namespace

bool visitLineRecords(element line, const VisitRecord& visit) {
    JsonFields fields = makeRecord(line);
    const auto list = findField(fields, isRecordList);
    if (list == fields.end() || findField(fields, isNumberList) != fields.end())
        return visit(fields);
    const element items = std::get<element>(list->value);
    const JsonFields first = makeRecord(*findFirstElement(items));
    if (findField(first, isNumberList) == first.end() &&
        std::ranges::none_of(first, [](const JsonField& field) { return field.key == "embedding"; }))
        return visit(fields);
    fields.erase(list);
    // The protocol fields of a batch of API responses describe the request, not the row.
    const bool isBatch = std::ranges::contains(fields, "custom_id", &JsonField::key);
    std::erase_if(fields, [&](const JsonField& field) {
        return isBatch ? field.key != "custom_id"
                       : field.key == "object" || field.key == "model" || field.key.starts_with("usage.");
    });
    return visitList(asArray(items), fields, visit);
}

void visitDocumentRecords(element root, const VisitRecord& visit) {
    if (root.is_array() && !isNumberList(root)) {
        if (const auto first = findFirstElement(root); first && !(*first)["index"].error()) {
            visitList(asArray(root), {}, visit);
        } else {
            std::ignore = std::all_of(asArray(root).begin(), asArray(root).end(),
                                      [&](element item) { return visitLineRecords(item, visit); });
        }
        return;
    }
    if (!root.is_object() || asObject(root).size() == 0 || !root["custom_id"].error()) {
        visitLineRecords(root, visit);
        return;
    }
    if (root["columns"].is_array() && root["data"].is_array())
        return visitSplitFrame(root, visit);
    const object members = asObject(root);
    const auto holdsForAll = [&](auto predicate) {
        return std::all_of(members.begin(), members.end(), [&](auto member) { return predicate(member.value); });
    };
    if (holdsForAll([](element value) { return value.is_object(); }))
        return hasColumnInEachMember(members) ? visitColumnObjects(members, visit)
                                              : visitLabelledMembers(members, visit);
    if (holdsForAll([](element value) {
            return isNumberList(value) || value.is_null() || (value.is_array() && !findFirstElement(value));
        }))
        return visitLabelledMembers(members, visit);

    if (members.size() > 1 && holdsForAll([](element value) {
            return value.is_string() && !value.get_string().value_unsafe().starts_with('[');
        }))
        return visitLabelledMembers(members, visit);

    const JsonFields fields = makeRecord(root);
    auto column = findField(fields, [](element value) {
        const auto first = findFirstElement(value);
        return first && first->is_array();
    });
    if (const auto list = findField(fields, isRecordList); column == fields.end() && list != fields.end()) {
        visitList(asArray(std::get<element>(list->value)), {}, visit);
        return;
    }
    if (column == fields.end() && holdsForAll([](element value) { return value.is_array(); }))
        column = fields.begin();
    if (column == fields.end())
        visit(fields);
    else
        visitColumnArrays(fields, asArray(std::get<element>(column->value)).size(), visit);
}

} // namespace sparselens
