#include "core/io/benchmarks/read_pairs.h"

#include "core/io/benchmarks/pair_roles.h"
#include "core/io/tables/roles.h"

#include <algorithm>
#include <fmt/format.h>

namespace sparselens {
namespace {

constexpr Role firstWordRole{"first words", "first_column", firstItemHeadings};
constexpr Role secondWordRole{"second words", "second_column", secondItemHeadings};
constexpr Role ratingRole{"ratings", "rating_column",
                          "simlex999 similarity|sim|score|rating|relatedness|gold|human mean|average|avg"};

/// As in MEN's lemma form: "sun-n".
bool hasPartOfSpeech(std::string_view word) {
    return word.size() > 2 && word[word.size() - 2] == '-' && std::string_view("nvjar").find(word.back()) != word.npos;
}

/// Splits a table into its header, which may be empty, and its pairs. Titles above them are dropped.
std::pair<TableRow, std::span<const TableRow>> findHeader(const Table& table) {
    const std::span all(table.rows);
    if (table.hasDeclaredHeader)
        return {all.front(), all.subspan(1)};
    // Titles and headers are at the top, so the lower half shows what the columns hold.
    const std::span lowerHalf = all.subspan(all.size() / 2);
    const std::vector<TableColumn> columns = profileColumns({}, lowerHalf);
    const auto textual = findColumns(columns, &TableColumn::isText);
    const auto numeric =
        findColumns(columns, [](const TableColumn& column) { return column.type == ColumnType::Number; });
    if (textual.size() < 2 || numeric.empty())
        throw Error(table.name, lowerHalf.front().getLocation(),
                    "word pairs need two columns of words and one of ratings");

    // The column before the ratings can be headed by a number, as can raters' columns after them.
    const std::size_t probe =
        *std::ranges::min_element(numeric, {}, [&](std::size_t c) { return std::pair(c < textual[1], c); });
    const auto first = std::ranges::find_if(all, [&](const TableRow& row) {
        const std::string_view cell = row.getCell(probe);
        return (!cell.empty() && isMissingValue(cell)) || isDate(cell) || table.parseNumber(cell).has_value();
    });
    // A pair whose rating is malformed must not be misread as the header, or as a second row of it.
    const auto isFull = [&](const TableRow& row) {
        return !row.getCell(textual[0]).empty() && !row.getCell(textual[1]).empty();
    };
    const auto named = std::find_if(std::reverse_iterator(first), all.rend(), [&](const TableRow& row) {
        return isFull(row) && std::ranges::any_of(numeric, [&](std::size_t column) {
                   return suggestsRole(row.getCell(column), ratingRole);
               });
    });
    if (named != all.rend())
        return {*named, {std::find_if(named.base(), first, isFull), all.end()}};
    return {first == all.begin() ? TableRow{} : *std::prev(first), {first, all.end()}};
}

} // namespace

LoadedPairs readPairs(const std::filesystem::path& path, const PairsOptions& options, const TaskContext& task) {
    const Table table = readBenchmarkTable(path, options.member, task);
    auto [header, rows] = findHeader(table);
    // R omits the heading of the row names, and spaces split a heading like "Word 1".
    if (header.cells.size() + 1 == findCommonWidth(rows))
        header.cells.insert(header.cells.begin(), "");
    if (table.delimiter == Delimiter::Space && header.cells.size() > findCommonWidth(rows))
        header.cells.clear();
    RoleAssigner roles(table.name, profileColumns(header, rows));
    const auto [firstColumn, secondColumn] =
        roles.assignPair(firstWordRole, secondWordRole, options.firstColumn, options.secondColumn);
    RoleAssigner::Candidates numeric = roles.listColumns(ColumnType::Number);
    if (numeric.size() > 1 && numeric.front() == 0 && roles.getColumns().front().isConsecutive)
        numeric.erase(numeric.begin());
    const std::size_t rating = roles.assign(ratingRole, options.ratingColumn, numeric);

    LoadedPairs loaded{{table.name, {}, {}, {}}, roles.getChoices()};
    if (!header.cells.empty() && !table.hasDeclaredHeader)
        loaded.detectedProperties.push_back("header on " + header.getLocation());
    const bool isTagged = std::ranges::all_of(rows, [&](const TableRow& row) {
        return hasPartOfSpeech(row.getCell(firstColumn)) && hasPartOfSpeech(row.getCell(secondColumn));
    });
    if (isTagged)
        loaded.detectedProperties.emplace_back("part-of-speech suffixes left out");
    for (const TableRow& row : rows) {
        for (const auto& [column, words] :
             {std::pair{firstColumn, &loaded.pairs.first}, {secondColumn, &loaded.pairs.second}}) {
            const std::string_view word = row.getCell(column);
            if (word.empty())
                throw Error(table.name, row.getLocation(), fmt::format("column {} has no word", column + 1));
            words->append(word.substr(0, word.size() - (isTagged ? 2 : 0)));
        }
        loaded.pairs.ratings.push_back(table.parseFiniteNumber(row, rating));
    }
    return loaded;
}

} // namespace sparselens
