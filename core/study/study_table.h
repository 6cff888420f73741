#pragma once

#include "core/schema/parameter.h"

#include <toml++/toml.h>

#include <set>

namespace sparselens {

/// A study's errors, by line. Each is reported once, regardless of grid size.
using StudyErrors = std::set<std::pair<std::size_t, std::string>>;

/// The values of the variables in braces.
using StudyVariables = std::map<std::string, Json>;

/// Reads one table of a study file. An invalid value is recorded as an error and treated as absent.
class StudyTable {
public:
    StudyTable(const toml::table& table, std::filesystem::path data, StudyErrors& errors)
        : table_(table), data_(std::move(data)), errors_(errors) {}

    /// With variables substituted and paths resolved. Null if it is missing or invalid.
    Json read(const Parameter& field, const StudyVariables& variables = {});
    /// Null if it is missing or not a table.
    const toml::table* findSubtable(std::string_view key);
    /// Those of `[[key]]`.
    std::vector<const toml::table*> listSubtables(std::string_view key);
    /// Records an error for every key that was not read.
    void rejectOtherKeys();

    /// Records an error at the key's line, or else the table's.
    void recordError(std::string_view key, const std::string& studyError);
    [[nodiscard]] std::size_t getLineNumber() const { return table_.source().begin.line; }
    [[nodiscard]] bool isFaulty() const { return isFaulty_; }

private:
    [[nodiscard]] Json checkValue(Json value, const Parameter& field, const StudyVariables& variables) const;

    const toml::table& table_;
    std::filesystem::path data_;
    StudyErrors& errors_;
    std::vector<std::string> known_;
    bool isFaulty_ = false;
};

Json toJson(const toml::node& node);

/// A table's entries in the order of the file.
std::vector<std::pair<std::string, const toml::node*>> getEntries(const toml::table& table);

/// For example `; did you mean "lambda"?`, or a list of the choices if none is similar.
std::string formatSuggestion(std::string_view specified, std::span<const std::string_view> choices);

} // namespace sparselens
