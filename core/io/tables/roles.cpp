#include "core/io/tables/roles.h"

#include "core/base/index_lists.h"
#include "core/base/text.h"
#include "core/io/members.h"
#include "core/io/tables/number.h"

#include <algorithm>
#include <fmt/format.h>
#include <ranges>

namespace sparselens {
namespace {

constexpr std::size_t noRank = SIZE_MAX;
/// Added to the rank of a heading that only contains a conventional one.
constexpr std::size_t partialRank = 1000;

bool isAlphanumeric(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || (byte & 0x80) != 0;
}

/// The position of the group of `headings` that has `key` or its singular.
std::size_t findRank(std::string_view key, std::string_view headings) {
    for (const auto& [rank, group] : headings | std::views::split(' ') | std::views::enumerate) {
        for (const auto& part : group | std::views::split('|')) {
            const std::string_view heading(part);
            if (key == heading || (key.ends_with('s') && key.substr(0, key.size() - 1) == heading))
                return std::size_t(rank);
        }
    }
    return noRank;
}

/// The lower-case words of a heading like "Human (mean)", "concept_id" or "meanRating".
std::vector<std::string> splitHeading(std::string_view heading) {
    std::vector<std::string> words(1);
    for (std::size_t i = 0; i < heading.size(); ++i) {
        const bool isUpper = heading[i] >= 'A' && heading[i] <= 'Z';
        const char byte = isUpper ? char(heading[i] - 'A' + 'a') : heading[i];
        if (!words.back().empty() && (!isAlphanumeric(byte) || (isUpper && heading[i - 1] >= 'a')))
            words.emplace_back();
        if (isAlphanumeric(byte))
            words.back() += byte;
    }
    return words;
}

/// Whether the heading names a statistic of another column, like "score_sd".
bool isAuxiliaryHeading(std::string_view heading) {
    return std::ranges::any_of(splitHeading(heading), [](const std::string& word) {
        return findRank(word, "sd std stdev stddev se sem var variance ci rt") != noRank;
    });
}

std::size_t rankHeading(std::string_view heading, const Role& role, bool allowsPart) {
    std::size_t best = findRank(normalizeHeading(heading), role.headings);
    if (best != noRank || !allowsPart || isAuxiliaryHeading(heading))
        return best;
    for (const std::string& word : splitHeading(heading)) {
        if (const std::size_t rank = findRank(word, role.headings); rank != noRank)
            best = std::min(best, partialRank + rank);
    }
    return best;
}

} // namespace

RoleAssigner::Candidates RoleAssigner::listTextColumns() const {
    Candidates found = findColumns(columns_, &TableColumn::isText);
    std::erase_if(found, [&](std::size_t column) { return isAssigned(column); });
    return found;
}

RoleAssigner::Candidates RoleAssigner::listColumns(ColumnType type) const {
    Candidates found = findColumns(columns_, [&](const TableColumn& column) { return column.type == type; });
    std::erase_if(found, [&](std::size_t column) { return isAssigned(column); });
    return found;
}

std::optional<std::size_t> RoleAssigner::assignByHeading(const Role& role, const std::string& requested,
                                                         const Candidates& candidates, bool allowsPart) {
    Candidates best;
    if (requested.empty()) {
        std::size_t bestRank = noRank - 1;
        for (const std::size_t column : candidates) {
            const std::size_t rank = isAssigned(column) ? noRank : rankHeading(columns_[column].name, role, allowsPart);
            if (rank < bestRank)
                best.clear();
            if (rank <= bestRank) {
                best.push_back(column);
                bestRank = rank;
            }
        }
    } else {
        best = {resolveColumn(role, requested)};
        if (isAssigned(best.front()))
            throw ParameterError(Error(file_, "column " + formatColumn(best.front()) + " has another role"),
                                 fmt::format("specify another with `{}`", role.key));
    }
    if (best.size() > 1)
        throw makeAmbiguityError(role, describeColumns(best));
    if (best.empty())
        return std::nullopt;
    record(role, best);
    return best.front();
}

std::size_t RoleAssigner::assign(const Role& role, const std::string& requested, const Candidates& candidates) {
    if (const auto column = assignByHeading(role, requested, candidates, true))
        return *column;
    if (candidates.empty()) {
        throw ParameterError(
            Error(file_, fmt::format("no column has the type for the {}", role.title)),
            fmt::format("choose one with `{}`: ", role.key),
            fmt::format("{}", fmt::join(describeColumns(makeIndexRange<std::size_t>(columns_.size())), ", ")));
    }
    if (candidates.size() > 1)
        throw makeAmbiguityError(role, describeColumns(candidates));
    record(role, candidates);
    return candidates.front();
}

std::pair<std::size_t, std::size_t> RoleAssigner::assignPair(const Role& first, const Role& second,
                                                             const std::string& requestedFirst,
                                                             const std::string& requestedSecond) {
    std::optional<std::size_t> firstColumn = assignByHeading(first, requestedFirst, listTextColumns());
    std::optional<std::size_t> secondColumn = assignByHeading(second, requestedSecond, listTextColumns());
    Candidates candidates = listTextColumns();
    const std::size_t missingCount = (firstColumn ? 0 : 1) + (secondColumn ? 0 : 1);
    if (missingCount > 0 && candidates.size() > missingCount) {
        // Tags, such as parts of speech, have far fewer distinct values than words.
        Candidates byVariety = candidates;
        std::ranges::sort(byVariety, std::greater(),
                          [&](std::size_t column) { return columns_[column].distinctCount; });
        const std::size_t threshold = columns_[byVariety[missingCount - 1]].distinctCount;
        std::erase_if(candidates, [&](std::size_t column) { return 2 * columns_[column].distinctCount <= threshold; });
    }
    if (missingCount == 2 && candidates.size() == 2) {
        firstColumn = assign(first, {}, {candidates[0]});
        candidates = {candidates[1]};
    }
    if (!firstColumn)
        firstColumn = assign(first, {}, candidates);
    std::erase(candidates, *firstColumn);
    return {*firstColumn, secondColumn ? *secondColumn : assign(second, {}, candidates)};
}

void RoleAssigner::record(const Role& role, const Candidates& chosen) {
    assigned_.insert_range(chosen);
    choices_.push_back(chosen.size() == 1
                           ? fmt::format("{} in column {}", role.title, formatColumn(chosen.front()))
                           : fmt::format("{} in {} from {} to {}", role.title, formatCount(chosen.size(), "column"),
                                         formatColumn(chosen.front()), formatColumn(chosen.back())));
}

std::optional<std::size_t> RoleAssigner::findColumn(const std::string& requested) const {
    if (const auto number = parseCount(requested); number && *number >= 1 && *number <= columns_.size())
        return *number - 1;
    auto found = std::ranges::find(columns_, requested, &TableColumn::name);
    if (found == columns_.end())
        found = std::ranges::find(columns_, toLowerCase(requested),
                                  [](const TableColumn& column) { return toLowerCase(column.name); });
    return found == columns_.end() ? std::nullopt : std::optional<std::size_t>(found - columns_.begin());
}

std::size_t RoleAssigner::resolveColumn(const Role& role, const std::string& requested) const {
    if (const auto column = findColumn(requested))
        return *column;
    throw ParameterError(
        Error(file_, "it has no column " + quote(requested)), fmt::format("`{}` can be ", role.key),
        fmt::format("{}", fmt::join(describeColumns(makeIndexRange<std::size_t>(columns_.size())), ", ")));
}

std::string RoleAssigner::formatColumn(std::size_t column) const {
    return columns_[column].name.empty() ? std::to_string(column + 1) : quote(columns_[column].name);
}

std::vector<std::string> RoleAssigner::describeColumns(const Candidates& columns) const {
    constexpr std::size_t maxListed = 20;
    std::vector<std::string> descriptions;
    for (const std::size_t column : columns | std::views::take(maxListed)) {
        const TableColumn& profile = columns_[column];
        descriptions.push_back(formatColumn(column));
        if (profile.type == ColumnType::Vector)
            descriptions.back() += fmt::format(" ({})", formatCount(profile.width, "value"));
        else if (profile.name.empty() && !profile.hasPictureBytes)
            descriptions.back() += fmt::format(" (like {})", quote(profile.example));
    }
    if (columns.size() > maxListed)
        descriptions.push_back(fmt::format("and {} more", columns.size() - maxListed));
    return descriptions;
}

ParameterError RoleAssigner::makeAmbiguityError(const Role& role, const std::vector<std::string>& candidates) const {
    return {Error(file_, fmt::format("several columns could hold the {}: {}", role.title, fmt::join(candidates, ", "))),
            fmt::format("choose with `{}`", role.key)};
}

std::string normalizeHeading(std::string_view heading) {
    std::string key = toLowerCase(heading);
    std::erase_if(key, [](char byte) { return !isAlphanumeric(byte); });
    return key;
}

bool isHeadingAmong(std::string_view heading, std::string_view headings) {
    return findRank(normalizeHeading(heading), headings) != noRank;
}

std::optional<std::size_t> findColumnByHeading(const TableRow& header, std::span<const std::string_view> headings) {
    for (const std::string_view key : headings) {
        const auto found = std::ranges::find(header.cells, key, normalizeHeading);
        if (found != header.cells.end())
            return found - header.cells.begin();
    }
    return std::nullopt;
}

bool suggestsRole(std::string_view heading, const Role& role) {
    return rankHeading(heading, role, true) != noRank;
}

bool isWordHeading(std::string_view heading) {
    return isHeadingAmong(heading, "word token term label concept item name vocab key");
}

} // namespace sparselens
