#include "core/io/vectors/value_columns.h"

#include "core/io/members.h"
#include "core/io/metadata/row_roles.h"
#include "core/io/tables/fields.h"
#include "core/io/tables/number.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <ranges>

namespace sparselens {
namespace {

using ColumnGroup = std::vector<std::size_t>;

bool canHoldValues(const TableColumn& column) {
    return !column.isDeclaredMetadata && (column.type == ColumnType::Number || column.hasOnlyMissingValues);
}

std::optional<std::size_t> findExactHeading(TableColumns columns, std::string_view heading) {
    const auto found = std::ranges::find(columns, heading, &TableColumn::name);
    return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

ColumnGroup resolveRequestedColumns(const RoleAssigner& roles, const std::string& requested) {
    if (const auto column = roles.findColumn(requested))
        return {*column};
    for (const ColumnFamily& family : findColumnFamilies(roles.getColumns())) {
        if (!family.prefix.empty() && normalizeHeading(family.prefix) == normalizeHeading(requested))
            return family.columns;
    }
    std::set<std::size_t> chosen;
    for (const auto& part : requested | std::views::split(',')) {
        const std::string range(trimSpaces(std::string_view(part)));
        const std::string firstName = range.substr(0, range.find(':'));
        const std::string lastName = range.substr(range.find(':') + 1);
        // pandas heads columns with numbers, so "0:299" names headings if both exist.
        auto first = findExactHeading(roles.getColumns(), firstName);
        auto last = findExactHeading(roles.getColumns(), lastName);
        if (!first || !last) {
            first = roles.resolveColumn(vectorRole, firstName);
            last = roles.resolveColumn(vectorRole, lastName);
        }
        chosen.insert_range(std::views::iota(std::min(*first, *last), std::max(*first, *last) + 1));
    }
    return {std::from_range, chosen};
}

std::string describeGroup(const RoleAssigner& roles, const ColumnGroup& group) {
    const TableColumns columns = roles.getColumns();
    if (group.size() == 1)
        return roles.formatColumn(group.front());
    return columns[group.front()].name.empty() ? fmt::format("{}:{}", group.front() + 1, group.back() + 1)
                                               : quote(columns[group.front()].name + ':' + columns[group.back()].name);
}

/// The families that could be the vectors. A few numbered headings among many others are not.
std::vector<ColumnGroup> findPlausibleFamilies(TableColumns columns, const ColumnGroup& numeric) {
    std::vector<ColumnFamily> families = findColumnFamilies(columns);
    std::size_t maxSize = 0;
    for (const ColumnFamily& family : families)
        maxSize = std::max(maxSize, family.columns.size());
    std::vector<ColumnGroup> plausible;
    for (ColumnFamily& family : families) {
        const std::size_t size = family.columns.size();
        const bool isNamed = family.isCounted && (suggestsRole(family.prefix, vectorRole) ||
                                                  isHeadingAmong(family.prefix, "d dim dimension v"));
        const bool isProjection = size <= 3 && size < maxSize && !isNamed;
        if (isProjection || (!isNamed && ((!family.isCounted && size < 4) || 4 * size < numeric.size())))
            continue;
        plausible.push_back(std::move(family.columns));
        if (!isNamed && families.size() == 1 && 2 * size < numeric.size())
            plausible.push_back(numeric);
    }
    return plausible;
}

/// Each run of adjacent numeric columns, without the counts and identifiers at its ends.
std::vector<ColumnGroup> findNumericRuns(TableColumns columns, const ColumnGroup& numeric, bool isTransposed) {
    const bool hasFractions =
        std::ranges::any_of(numeric, [&](std::size_t column) { return !columns[column].isInteger; });
    const auto isMetadata = [&](std::size_t index) {
        const TableColumn& column = columns[index];
        if (column.filledCount == 0 || (index == 0 && column.isUnnamed() && !columns.back().isUnnamed()))
            return true;
        return !isTransposed && column.isInteger &&
               (isBookkeepingHeading(column.name) || isHeadingAmong(column.name, "word token term text") ||
                (hasFractions &&
                 (isIdentifierHeading(column.name) ||
                  isHeadingAmong(column.name, "year length ntoken start end split class target category"))));
    };
    std::vector<ColumnGroup> runs;
    for (const auto& chunk :
         numeric | std::views::chunk_by([](std::size_t left, std::size_t right) { return left + 1 == right; })) {
        std::span<const std::size_t> run(chunk);
        while (!run.empty() && isMetadata(run.front()))
            run = run.subspan(1);
        while (!run.empty() && isMetadata(run.back()))
            run = run.first(run.size() - 1);
        if (!run.empty())
            runs.emplace_back(std::from_range, run);
    }
    // Integers that a column of text separates from fractions are counts or identifiers.
    const auto isIntegerRun = [&](const ColumnGroup& run) {
        return std::ranges::all_of(run, [&](std::size_t column) { return columns[column].isInteger; });
    };
    if (!std::ranges::all_of(runs, isIntegerRun))
        std::erase_if(runs, isIntegerRun);
    return runs;
}

} // namespace

bool isBookkeepingHeading(std::string_view heading) {
    return isHeadingAmong(heading, "id index idx rank count freq frequency cluster label");
}

std::vector<ColumnFamily> findColumnFamilies(TableColumns columns) {
    std::map<std::string, std::pair<ColumnFamily, std::set<std::size_t>>> byPrefix;
    for (const std::size_t column : findColumns(columns, canHoldValues)) {
        std::string_view name = columns[column].name;
        name = name.substr(0, name.find_last_not_of("])") + 1);
        const std::string prefix(name.substr(0, name.find_last_not_of("0123456789") + 1));
        if (const auto number = parseCount(name.substr(prefix.size())); number && !columns[column].isUnnamed()) {
            auto& [family, numbers] =
                byPrefix.try_emplace(prefix, ColumnFamily{prefix}, std::set<std::size_t>()).first->second;
            family.columns.push_back(column);
            numbers.insert(*number);
        }
    }
    std::vector<ColumnFamily> families;
    for (auto& [family, numbers] : byPrefix | std::views::values) {
        family.isCounted = *numbers.begin() <= 1 && *numbers.rbegin() - *numbers.begin() + 1 == family.columns.size();
        if (family.columns.size() > 1)
            families.push_back(std::move(family));
    }
    std::ranges::sort(families, {}, &ColumnFamily::columns);
    return families;
}

std::vector<std::size_t> assignValueColumns(RoleAssigner& roles, const std::string& file, const std::string& requested,
                                            bool isTransposed) {
    const TableColumns columns = roles.getColumns();
    std::vector<ColumnGroup> groups;
    if (requested.empty()) {
        ColumnGroup lists = roles.listColumns(ColumnType::Vector);
        if (const auto column = roles.assignByHeading(vectorRole, {}, lists, true))
            return {*column};
        ColumnGroup numeric = findColumns(columns, canHoldValues);
        std::erase_if(numeric, [&](std::size_t column) { return roles.isAssigned(column); });
        if (!isTransposed)
            groups = findPlausibleFamilies(columns, numeric);
        for (const std::size_t list : lists) {
            if (columns[list].width > 1 || numeric.empty())
                groups.push_back({list});
        }
        if (groups.empty())
            groups = findNumericRuns(columns, numeric, isTransposed);
    } else {
        groups = {resolveRequestedColumns(roles, requested)};
    }
    if (groups.empty())
        throw ParameterError(Error(file, "no column holds vectors or their values"),
                             "if it names the rows of another file, give it with `labels` or `metadata`");
    if (groups.size() > 1)
        throw roles.makeAmbiguityError(vectorRole,
                                       {std::from_range, groups | std::views::transform([&](const ColumnGroup& group) {
                                                             return describeGroup(roles, group);
                                                         })});
    roles.record(vectorRole, groups.front());
    return groups.front();
}

} // namespace sparselens
