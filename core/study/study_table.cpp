#include "core/study/study_table.h"

#include "core/base/index_lists.h"
#include "core/base/text.h"
#include "core/io/members.h"

#include <fmt/ranges.h>

#include <cmath>
#include <numeric>

namespace sparselens {
namespace {

std::size_t editDistance(std::string_view first, std::string_view second) {
    std::vector<std::size_t> row = makeIndexRange<std::size_t>(second.size() + 1);
    for (const char letter : first) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j)
            diagonal =
                std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != second[j - 1])}));
    }
    return row.back();
}

/// A string that consists of one variable takes that variable's type. Doubled braces are literal braces.
Json withVariables(const std::string& text, const StudyVariables& variables) {
    std::string filled;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool isDoubled = (text[i] == '{' || text[i] == '}') && text[i + 1] == text[i];
        const std::size_t end = text[i] == '{' && !isDoubled ? text.find('}', i) : text.npos;
        if (end == text.npos) {
            filled += text[i];
            i += std::size_t(isDoubled);
            continue;
        }
        const auto found = variables.find(text.substr(i + 1, end - i - 1));
        if (found == variables.end())
            throw Error("has " + quote(text.substr(i, end - i + 1)) + ", which is in neither each nor vary");
        if (end - i + 1 == text.size())
            return found->second;
        filled += found->second.is_string() ? found->second.get<std::string>() : found->second.dump();
        i = end;
    }
    return filled;
}

} // namespace

Json toJson(const toml::node& node) {
    Json json;
    if (const toml::table* table = node.as_table()) {
        json = Json::object();
        for (const auto& [key, value] : *table)
            json[std::string(key.str())] = toJson(value);
    } else if (const toml::array* array = node.as_array()) {
        json = Json::array();
        for (const toml::node& value : *array)
            json.push_back(toJson(value));
    } else if (node.is_string()) {
        json = **node.as_string();
    } else if (node.is_integer()) {
        json = **node.as_integer();
    } else if (node.is_floating_point()) {
        json = **node.as_floating_point();
    } else if (node.is_boolean()) {
        json = **node.as_boolean();
    }
    return json;
}

std::vector<std::pair<std::string, const toml::node*>> getEntries(const toml::table& table) {
    std::vector<std::pair<std::string, const toml::node*>> entries;
    for (const auto& [key, value] : table)
        entries.emplace_back(key.str(), &value);
    std::ranges::sort(entries,
                      [](const auto& a, const auto& b) { return a.second->source().begin < b.second->source().begin; });
    return entries;
}

std::string formatSuggestion(std::string_view specified, std::span<const std::string_view> choices) {
    if (choices.empty())
        return {};
    const auto distance = [&](std::string_view choice) {
        return editDistance(toLowerCase(specified), toLowerCase(choice));
    };
    const std::string_view nearest = *std::ranges::min_element(choices, {}, distance);
    if (distance(nearest) <= std::min<std::size_t>(2, specified.size() / 2))
        return "; did you mean " + quote(nearest) + '?';
    return fmt::format("; there are {}{}", fmt::join(choices.first(std::min<std::size_t>(choices.size(), 30)), ", "),
                       choices.size() > 30 ? " and more" : "");
}

Json StudyTable::checkValue(Json value, const Parameter& field, const StudyVariables& variables) const {
    if (value.is_string())
        value = withVariables(value, variables);
    if (!field.unsetKeyword.empty() && value == std::string(field.unsetKeyword))
        return {};
    const auto require = [&](bool holds, const std::string& what) {
        if (!holds)
            throw Error("must be " + what + (value.is_null() ? "" : ", not " + value.dump()));
    };
    using enum ParameterType;
    if (field.type == Count) {
        require(value.is_number_integer() && value >= 0, "a whole number from 0");
        return value.get<std::uint64_t>();
    }
    if (field.type == Number) {
        require(value.is_number() && std::isfinite(value.get<double>()), "a number");
        return value.get<double>();
    }
    if (field.type == Flag || field.type == Boolean) {
        require(value.is_boolean(), "true or false");
        return value;
    }
    require(value.is_string() || (value.is_number() && field.type == Text), "a text in quotes");
    std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    const bool isDefaultKeyword = field.cardinality == Cardinality::PerInput && text == defaultKeyword;
    if (!field.choices.empty() && !isDefaultKeyword && !std::ranges::contains(field.choices, text))
        throw Error("cannot be " + quote(text) + formatSuggestion(text, field.choices));
    if (field.type == Text)
        return text;
    std::filesystem::path file = (data_ / text).lexically_normal();
    if (std::error_code error; text.empty() || !std::filesystem::exists(file, error))
        throw Error("names a file that does not exist: " + file.string());
    return file;
}

Json StudyTable::read(const Parameter& field, const StudyVariables& variables) {
    if (std::ranges::count(known_, field.key) == 0)
        known_.push_back(field.key);
    const toml::node* node = table_.get(field.key);
    if (!node) {
        if (field.isRequired)
            recordError({}, field.key + " is missing");
        return {};
    }
    const bool isList = field.cardinality != Cardinality::Single;
    const Json specified = toJson(*node);
    Json values = Json::array();
    bool isRight = !(field.isRequired && specified.is_array() && specified.empty());
    if (!isRight)
        recordError(field.key, field.key + " is empty");
    for (const Json& value : isList&& specified.is_array() ? specified : Json::array({specified})) {
        try {
            values.push_back(checkValue(value, field, variables));
        } catch (const Error& error) {
            recordError(field.key, field.key + ' ' + error.what());
            isRight = false;
        }
    }
    return !isRight ? Json() : isList ? values : values[0];
}

const toml::table* StudyTable::findSubtable(std::string_view key) {
    known_.emplace_back(key);
    if (table_.contains(key) && !table_[key].is_table())
        recordError(key, std::string(key) + " must be a table");
    return table_[key].as_table();
}

std::vector<const toml::table*> StudyTable::listSubtables(std::string_view key) {
    known_.emplace_back(key);
    std::vector<const toml::table*> tables;
    if (table_[key].is_array_of_tables()) {
        for (const toml::node& node : *table_[key].as_array())
            tables.push_back(node.as_table());
    } else if (table_.contains(key)) {
        recordError(key, fmt::format("each {0} must be headed [[{0}]], with two brackets", key));
    }
    return tables;
}

void StudyTable::rejectOtherKeys() {
    for (const auto& [key, value] : table_) {
        if (std::ranges::count(known_, key.str()) == 0)
            recordError(key.str(),
                        quote(key.str()) + " is no setting here" +
                            formatSuggestion(key.str(), std::vector<std::string_view>(std::from_range, known_)));
    }
}

void StudyTable::recordError(std::string_view key, const std::string& studyError) {
    const toml::node* node = table_.get(key);
    errors_.emplace(node && node->source().begin ? node->source().begin.line : getLineNumber(), studyError);
    isFaulty_ = true;
}

} // namespace sparselens
