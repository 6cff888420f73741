#include "core/io/hypernyms/hypernym_files.h"

#include "core/base/text.h"
#include "core/io/bytes/output.h"
#include "core/io/members.h"
#include "core/io/tables/columns.h"
#include "core/io/tables/fields.h"
#include "core/io/tables/roles.h"
#include "core/io/tables/text_input.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace sparselens {
namespace {

constexpr std::array<std::string_view, 10> queryHeadings{"hyponym", "query", "term",  "word", "child",
                                                         "concept", "noun",  "word1", "x",    "source"};
constexpr std::array<std::string_view, 7> hypernymHeadings{"hypernym", "hypernyms", "parent", "category",
                                                           "word2",    "y",         "target"};

struct TermTable : Table {
    std::size_t lines = 0; ///< Includes trailing blank lines.
};

/// Terms contain spaces, and occasionally a comma. So without tabs, a comma or semicolon separates only if many lines
/// have one.
TermTable readTermTable(const std::filesystem::path& path, const TaskContext& taskContext) {
    InputStream stream = toText(openInput(path, {}, taskContext), taskContext);
    const std::string text = stream.readLines(taskContext);
    std::size_t lines = 0;
    std::size_t filled = 0;
    std::map<Delimiter, std::size_t> linesWith;
    for (std::string_view rest = text; !rest.empty(); ++lines) {
        const std::string_view line = trimSpaces(takeLine(rest));
        filled += !line.empty();
        for (const Delimiter mark : {Delimiter::Tab, Delimiter::Semicolon, Delimiter::Comma})
            linesWith[mark] += line.find(getCharacter(mark)) != line.npos;
    }
    Delimiter delimiter = Delimiter::Tab;
    for (const Delimiter mark : {Delimiter::Comma, Delimiter::Semicolon}) {
        if (linesWith[Delimiter::Tab] == 0 && 4 * linesWith[mark] > filled)
            delimiter = mark;
    }
    return {parseTable(stream.getName(), text, {{}, delimiter}, taskContext), lines};
}

void requireRows(const Table& table) {
    if (table.rows.empty())
        throw Error(table.name, "it has no terms");
}

void dropComments(Table& table) {
    std::erase_if(table.rows, [](const TableRow& row) { return row.getCell(0).starts_with("# "); });
    requireRows(table);
}

TermList parseTerms(const TableRow& row) {
    TermList terms = row.cells;
    std::erase(terms, "");
    return terms;
}

std::optional<QueryType> findQueryType(std::string_view name) {
    const auto* found = std::ranges::find(queryTypeNames, toLowerCase(name), toLowerCase);
    return found == queryTypeNames.end() ? std::nullopt : std::optional(QueryType(found - queryTypeNames.begin()));
}

QueryType parseQueryType(const Table& table, const TableRow& row, std::string_view name) {
    if (const std::optional<QueryType> type = findQueryType(name))
        return *type;
    throw Error(table.name, row.getLocation(), quote(name) + " is no query type; write Concept or Entity");
}

/// Where the cells were typed with spaces between them, the last word of a line is its last cell.
void splitLastWords(Table& table) {
    for (TableRow& row : table.rows) {
        if (const std::size_t space = row.getCell(0).rfind(' '); row.cells.size() == 1 && space != std::string::npos)
            row.cells = {std::string(trimSpaces(row.getCell(0).substr(0, space))), row.cells[0].substr(space + 1)};
    }
}

/// Titles have one cell, where the rows after them have several.
void dropTitles(Table& table) {
    if (findCommonWidth(table.rows) > 1) {
        table.rows.erase(table.rows.begin(),
                         std::ranges::find_if(table.rows, [](const TableRow& row) { return row.cells.size() > 1; }));
    }
}

void requireRowForRow(const Table& first, const Table& second) {
    const std::size_t both = std::min(first.rows.size(), second.rows.size());
    const auto distanceAt = [&](std::size_t k) { return first.rows[k].line - second.rows[k].line; };
    for (std::size_t k = 1; k < both; ++k) {
        if (distanceAt(k) != distanceAt(0)) {
            const Table& gapped = std::ptrdiff_t(distanceAt(k) - distanceAt(0)) > 0 ? first : second;
            throw Error(gapped.name, fmt::format("line {}", gapped.rows[k].line - 1),
                        "it is blank, but the same line of " + (&gapped == &first ? second : first).name + " is not");
        }
    }
    if (first.rows.size() != second.rows.size()) {
        const Table& longer = first.rows.size() > both ? first : second;
        throw Error(longer.name, longer.rows[both].getLocation(),
                    fmt::format("it has {}, but {} has {}; they must match line for line",
                                formatCount(longer.rows.size(), "line"), (&longer == &first ? second : first).name,
                                both));
    }
}

} // namespace

HypernymTask readHypernymQueries(const std::filesystem::path& queries, const std::filesystem::path& gold,
                                 const TaskContext& taskContext) {
    TermTable table = readTermTable(queries, taskContext);
    dropComments(table);
    if (std::ranges::all_of(table.rows, [](const TableRow& row) {
            return row.cells.size() > 1 || row.getCell(0).ends_with(" Concept") || row.getCell(0).ends_with(" Entity");
        }))
        splitLastWords(table);
    const bool hasTypes = findCommonWidth(table.rows) > 1;
    if (const TableRow& top = table.rows.front(); hasTypes && normalizeHeading(top.cells.back()).ends_with("type"))
        table.rows.erase(table.rows.begin());
    requireRows(table);

    HypernymTask task;
    for (const TableRow& row : table.rows) {
        if (row.getCell(0).empty() || (hasTypes && row.cells.size() == 1))
            throw Error(table.name, row.getLocation(), "it needs a term and its type, Concept or Entity");
        task.queries.push_back({row.cells.front(), row.cells.size() > 1 ? parseQueryType(table, row, row.cells.back())
                                                                        : QueryType::Concept});
    }
    if (!gold.empty()) {
        TermTable answers = readTermTable(gold, taskContext);
        dropComments(answers);
        requireRowForRow(table, answers);
        std::ranges::transform(answers.rows, std::back_inserter(task.gold), parseTerms);
    }
    return task;
}

HypernymTask readHypernymPairs(const std::filesystem::path& path, const TaskContext& taskContext) {
    TermTable table = readTermTable(path, taskContext);
    dropComments(table);
    if (findCommonWidth(table.rows) == 1) {
        splitLastWords(table);
        for (const TableRow& row : table.rows) {
            if (row.getCell(0).find(' ') != std::string::npos)
                throw Error(table.name, row.getLocation(),
                            "it has more than two words; put a tab between the two terms");
        }
    }
    dropTitles(table);
    std::span rows(table.rows);
    std::size_t term = 0;
    std::size_t hypernym = 1;
    const auto headed = [&](auto headings) { return findColumnByHeading(rows.front(), headings); };
    // "word, category" could also be a pair, but is far more likely a header.
    if (headed(queryHeadings) && headed(hypernymHeadings)) {
        term = *headed(queryHeadings);
        hypernym = *headed(hypernymHeadings);
        rows = rows.subspan(1);
    }
    if (std::ranges::all_of(rows,
                            [&](const TableRow& row) { return findQueryType(row.getCell(hypernym)).has_value(); }))
        throw Error(table.name, "it has no pairs; if it lists queries, give the file of their hypernyms after it");

    HypernymTask task;
    std::map<std::pair<std::string, QueryType>, std::size_t> indices;
    for (const TableRow& row : rows) {
        if (row.getCell(term).empty() || row.getCell(hypernym).empty())
            throw Error(table.name, row.getLocation(), "it needs a term and one of its hypernyms");
        // Other columns may label a pair as false, so they are not ignored.
        const std::size_t next = std::max(term, hypernym) + 1;
        if (row.cells.size() > next + 1 || (row.cells.size() > next && !findQueryType(row.getCell(next)))) {
            throw Error(table.name, row.getLocation(),
                        fmt::format("{} is no query type; a row is a term, one true hypernym and, if you like, Concept "
                                    "or Entity",
                                    quote(row.cells.back())));
        }
        const HypernymQuery query{row.cells[term], findQueryType(row.getCell(next)).value_or(QueryType::Concept)};
        const auto [entry, isNew] = indices.try_emplace({query.term, query.type}, task.queries.size());
        if (isNew) {
            task.queries.push_back(query);
            task.gold.emplace_back();
        }
        task.gold[entry->second].push_back(row.cells[hypernym]);
    }
    return task;
}

HypernymTask readHypernymTraining(const std::filesystem::path& path, const std::filesystem::path& gold,
                                  const TaskContext& taskContext) {
    return gold.empty() ? readHypernymPairs(path, taskContext) : readHypernymQueries(path, gold, taskContext);
}

GoldAndPredictions readGoldAndPredictions(const std::filesystem::path& gold, const std::filesystem::path& predictions,
                                          const TaskContext& taskContext) {
    const TermTable right = readTermTable(gold, taskContext);
    const TermTable specified = readTermTable(predictions, taskContext);
    requireRows(right);
    const std::size_t lines = right.rows.back().line;
    const std::size_t specifiedLines = specified.rows.empty() ? 0 : specified.rows.back().line;
    if (specified.lines < lines || specifiedLines > lines) {
        throw Error(specified.name, fmt::format("line {}", std::min(lines, specified.lines) + 1),
                    fmt::format("it has {}, but {} has {}; they must match line for line",
                                formatCount(specifiedLines > lines ? specifiedLines : specified.lines, "line"),
                                right.name, lines));
    }
    GoldAndPredictions lists{{}, std::vector<TermList>(right.rows.size())};
    std::ranges::transform(right.rows, std::back_inserter(lists.gold), parseTerms);
    for (const TableRow& row : specified.rows) {
        const auto match = std::ranges::lower_bound(right.rows, row.line, {}, &TableRow::line);
        if (match->line != row.line)
            throw Error(right.name, row.getLocation(),
                        "it is blank, but the same line of " + specified.name + " is not");
        lists.predictions[match - right.rows.begin()] = parseTerms(row);
    }
    return lists;
}

Lexicon readVocabulary(const std::filesystem::path& path, const TaskContext& taskContext) {
    const TermTable table = readTermTable(path, taskContext);
    requireRows(table);
    Lexicon terms;
    for (const TableRow& row : table.rows)
        terms.append(row.getCell(0));
    return terms;
}

TermCounts readTermCounts(const std::filesystem::path& path, const TaskContext& taskContext) {
    TermTable table = readTermTable(path, taskContext);
    dropComments(table);
    if (findCommonWidth(table.rows) == 1)
        splitLastWords(table);
    dropTitles(table);
    const auto isNumeric = [&](std::size_t column) {
        return profileColumn({}, std::span(table.rows).first(std::min<std::size_t>(table.rows.size(), 1000)), column)
                   .type == ColumnType::Number;
    };
    const std::size_t countColumn = isNumeric(0) && !isNumeric(1) ? 0 : 1;
    const bool hasHeader = table.rows.size() > 1 && !table.parseNumber(table.rows.front().getCell(countColumn));
    TermCounts counts;
    for (const TableRow& row : std::span(table.rows).subspan(hasHeader ? 1 : 0)) {
        const double count = table.parseFiniteNumber(row, countColumn);
        if (count < 0 || row.cells.size() != 2 || row.getCell(countColumn).find_first_of(".,") != std::string::npos)
            throw Error(table.name, row.getLocation(),
                        "it needs a term and a whole count, without thousands separators");
        std::string term = toLowerCase(row.getCell(1 - countColumn));
        std::ranges::replace(term, '_', ' ');
        const std::size_t location = counts.terms.findOrAppend(term);
        counts.counts.resize(counts.terms.size());
        counts.counts[location] += count;
    }
    return counts;
}

void writeTermLists(const std::filesystem::path& path, std::span<const TermList> lists) {
    std::string text;
    for (const TermList& list : lists)
        text += fmt::format("{}\n", fmt::join(list, "\t"));
    writeFile(path, text);
}

} // namespace sparselens
