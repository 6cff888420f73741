#pragma once

#include "core/base/parameter_error.h"
#include "core/io/tables/columns.h"

#include <set>

namespace sparselens {

/// A purpose that one column of a table serves, such as "the ratings".
struct Role {
    std::string_view title; ///< Plural, for messages.
    std::string_view key;   ///< The parameter that names the column.
    /// Conventional headings, normalised and separated by spaces, the most specific first. "|" joins equally specific
    /// ones.
    std::string_view headings;
};

/// Assigns roles to the columns of one table, for vectors, word pairs, norms, RDMs and contexts alike. A column gets at
/// most one role. It is the requested one; or else the candidate with the most specific heading; or else the only
/// candidate. Where several are equally plausible, ParameterError lists them.
class RoleAssigner {
public:
    using Candidates = std::vector<std::size_t>;

    RoleAssigner(std::string file, std::vector<TableColumn> columns)
        : file_(std::move(file)), columns_(std::move(columns)) {}

    [[nodiscard]] TableColumns getColumns() const { return columns_; }
    /// The columns without a role that hold text, or numbers.
    [[nodiscard]] Candidates listTextColumns() const;
    [[nodiscard]] Candidates listColumns(ColumnType type) const;

    /// `requested` is a heading, a number from 1, or empty. Throws ParameterError if there is no candidate.
    std::size_t assign(const Role& role, const std::string& requested, const Candidates& candidates);
    /// Assigns it only if it is requested or has one of the role's headings, whole or, if `allowsPart`, as a word in
    /// it.
    std::optional<std::size_t> assignByHeading(const Role& role, const std::string& requested,
                                               const Candidates& candidates, bool allowsPart = false);
    /// Two roles of text, like the words of a pair. Without headings, they are the only two varied columns, in order.
    std::pair<std::size_t, std::size_t> assignPair(const Role& first, const Role& second,
                                                   const std::string& requestedFirst,
                                                   const std::string& requestedSecond);
    /// Gives a role to columns that the caller has chosen.
    void record(const Role& role, const Candidates& chosen);

    /// Throws ParameterError, listing the columns, if there is none of that heading or number.
    [[nodiscard]] std::size_t resolveColumn(const Role& role, const std::string& requested) const;
    [[nodiscard]] std::optional<std::size_t> findColumn(const std::string& requested) const;
    /// Its quoted heading, or its number.
    [[nodiscard]] std::string formatColumn(std::size_t column) const;
    [[nodiscard]] ParameterError makeAmbiguityError(const Role& role, const std::vector<std::string>& candidates) const;

    /// For each assignment, a phrase like: ratings in column "score".
    [[nodiscard]] const std::vector<std::string>& getChoices() const { return choices_; }
    [[nodiscard]] bool isAssigned(std::size_t column) const { return assigned_.contains(column); }

private:
    [[nodiscard]] std::vector<std::string> describeColumns(const Candidates& columns) const;

    std::string file_;
    std::vector<TableColumn> columns_;
    std::set<std::size_t> assigned_;
    std::vector<std::string> choices_;
};

/// Lower case, letters and digits only, so that "Prod_Freq" and "prod freq" are one heading.
std::string normalizeHeading(std::string_view heading);
/// Whether `heading`, or its singular, is among `headings`, which have the syntax of Role::headings.
bool isHeadingAmong(std::string_view heading, std::string_view headings);
/// The column whose heading comes first among `headings`.
std::optional<std::size_t> findColumnByHeading(const TableRow& header, std::span<const std::string_view> headings);
/// Whether it is, or a word of it is, one of the role's headings.
bool suggestsRole(std::string_view heading, const Role& role);
/// Whether this is a conventional name of a list of words.
bool isWordHeading(std::string_view heading);

} // namespace sparselens
