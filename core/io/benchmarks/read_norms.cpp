#include "core/io/benchmarks/read_norms.h"

#include "core/base/index_lists.h"
#include "core/base/text.h"
#include "core/io/benchmarks/norms_arrays.h"
#include "core/io/benchmarks/norms_builder.h"
#include "core/io/members.h"
#include "core/io/tables/columns.h"
#include "core/io/tables/number.h"
#include "core/io/tables/roles.h"
#include "core/io/tables/table_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace sparselens {
namespace {

constexpr Role conceptRole{"concepts", "concept_column", "concept cue word object objectuid item noun name"};
constexpr Role propertyRole{"properties", "property_column", "decodedfeature feature property attribute"};
constexpr Role classRole{
    "classes", "class_column",
    "featuretype brlabel propertyclass featureclass propertytype class type categorization category"};
constexpr Role truthRole{"values", "value_column",
                         "value pf prodfreq frequencyfeature frequency count rating true label present"};
constexpr Role rangeRole{"properties", "columns", ""};

/// A number, or a mark like "X" or "no". A missing value is 0.
std::optional<double> parseTruthValue(const Table& table, std::string_view cell) {
    if (const auto number = table.parseNumber(cell); number && std::isfinite(*number))
        return number;
    const std::string mark = toLowerCase(cell);
    if (mark == "x" || mark == "yes" || mark == "y" || mark == "true" || mark == "+" || mark == "✓")
        return 1;
    if (isMissingValue(cell) || mark == "no" || mark == "n" || mark == "false" || mark == "-" || mark == ".")
        return 0;
    return std::nullopt;
}

bool isTruthColumn(const Table& table, std::span<const TableRow> rows, std::size_t column) {
    return 2 * std::size_t(std::ranges::count_if(
                   rows, [&](const TableRow& row) { return !parseTruthValue(table, row.getCell(column)); })) <
           rows.size();
}

/// Converts cells to booleans, and detects graded ratings, nearly all of which would be true.
class TruthReader {
public:
    TruthReader(const Table& table, std::optional<double> threshold) : table_(table), threshold_(threshold) {}

    bool isTrue(const TableRow& row, std::size_t column) {
        const std::optional<double> value = parseTruthValue(table_, row.getCell(column));
        if (!value) {
            throw Error(table_.name, row.getLocation(),
                        fmt::format("{} in column {} is neither a number nor a mark like X", quote(row.getCell(column)),
                                    column + 1));
        }
        unknown_ += !row.getCell(column).empty() && isMissingValue(row.getCell(column));
        largest_ = std::max(largest_, *value);
        isGraded_ |= *value > 0 && *value != 1;
        return threshold_ ? *value >= *threshold_ : *value > 0;
    }

    void finish(LoadedNorms& loaded) const {
        if (!threshold_ && isGraded_ && loaded.norms.incidence.computeSparsity() < 0.5) {
            throw ParameterError(
                Error(table_.name,
                      fmt::format("these look like graded ratings, up to {}, and most are above zero", largest_)),
                "say with `threshold` from which value a property is true");
        }
        if (unknown_ > 0)
            loaded.warnings.push_back(
                {{}, fmt::format("missing values count as false: {}", formatCount(unknown_, "cell"))});
    }

private:
    const Table& table_;
    std::optional<double> threshold_;
    std::size_t unknown_ = 0;
    double largest_ = 0;
    bool isGraded_ = false;
};

struct LongColumns {
    std::size_t concepts = 0;
    std::size_t properties = 1;
    std::optional<std::size_t> classes = {};
    std::optional<std::size_t> values = {};
    bool hasNumbers = false; ///< Whether the values are numbers and not marks.
};

void readLong(const Table& table, std::span<const TableRow> rows, LongColumns columns, TruthReader& truth,
              NormsBuilder& builder) {
    for (const TableRow& row : rows) {
        if (row.getCell(columns.concepts).empty() || row.getCell(columns.properties).empty())
            throw Error(table.name, row.getLocation(), "each row needs a concept and a property");
        const std::size_t conceptIndex = builder.addConcept(row.getCell(columns.concepts));
        const std::size_t property = builder.addProperty(row.getCell(columns.properties));
        if (columns.hasNumbers)
            std::ignore = table.parseFiniteNumber(row, *columns.values); // A gap among frequencies is not a 0.
        if (!columns.values || truth.isTrue(row, *columns.values))
            builder.setTrue(conceptIndex, property);
        if (columns.classes)
            builder.voteForClass(property, row.getCell(*columns.classes));
    }
}

void readWide(const Table& table, TableRow header, std::span<const TableRow> rows, const NormsOptions& options,
              TruthReader& truth, NormsBuilder& builder, LoadedNorms& loaded) {
    // R omits the heading of the row names.
    if (header.cells.size() + 1 == findCommonWidth(rows))
        header.cells.insert(header.cells.begin(), "");
    const bool hasClassRow = isHeadingAmong(rows.front().getCell(0), classRole.headings) && rows.size() > 1 &&
                             !parseTruthValue(table, rows.front().getCell(1));
    const TableRow classRow = hasClassRow ? rows.front() : TableRow{};
    rows = rows.subspan(hasClassRow ? 1 : 0);

    std::vector<TableColumn> columns(header.cells.size());
    RoleAssigner::Candidates textual;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        columns[column].name = header.cells[column];
        if (!isTruthColumn(table, rows.first(std::min(rows.size(), sampledRowCount)), column))
            textual.push_back(column);
    }
    RoleAssigner roles(table.name, std::move(columns));
    if (textual.empty() && options.conceptColumn.empty())
        throw Error(table.name, header.getLocation(), "no column names the concepts");
    const std::size_t conceptColumn = roles.assign(conceptRole, options.conceptColumn, textual);
    loaded.detectedProperties.append_range(roles.getChoices());
    if (const std::string last = normalizeHeading(rows.back().getCell(conceptColumn));
        rows.size() > 1 && (last == "total" || last == "sum")) {
        loaded.warnings.push_back({rows.back().getLocation(), "the row of totals is left out"});
        rows = rows.first(rows.size() - 1);
    }
    const bool conceptsComeLast = conceptColumn + 1 == header.cells.size();
    std::size_t first = conceptsComeLast ? 0 : conceptColumn + 1;
    std::size_t end = header.cells.size() - (conceptsComeLast ? 1 : 0);
    if (const std::string& range = options.columns; !range.empty()) {
        first = roles.resolveColumn(rangeRole, range.substr(0, range.find(':')));
        end = roles.resolveColumn(rangeRole, range.substr(range.find(':') + 1)) + 1;
    }
    std::vector<std::string> ignored;
    for (std::size_t column = first; column < end; ++column) {
        if (!isTruthColumn(table, rows, column)) {
            ignored.push_back(quote(header.getCell(column)));
            continue;
        }
        if (header.getCell(column).empty() || builder.getProperties().findExactly(header.getCell(column)))
            throw Error(table.name, header.getLocation(),
                        fmt::format("column {} needs a heading of its own", column + 1));
        const std::size_t property = builder.addProperty(header.getCell(column));
        builder.voteForClass(property, classRow.getCell(column));
        for (const TableRow& row : rows) {
            if (row.getCell(conceptColumn).empty() || row.cells.size() > header.cells.size())
                throw Error(table.name, row.getLocation(),
                            "each row needs a concept, and no more cells than the header has");
            const std::size_t conceptIndex = builder.addConcept(row.getCell(conceptColumn));
            if (truth.isTrue(row, column))
                builder.setTrue(conceptIndex, property);
        }
    }
    // A long table with unknown headings has a few columns, and names each concept many times.
    if (2 * builder.getConcepts().size() < rows.size())
        throw ParameterError(
            Error(table.name, header.getLocation(),
                  "it repeats its concepts like a long table, but no heading says which column has the properties"),
            "name it with `property_column`");
    if (!ignored.empty())
        loaded.warnings.push_back(
            {header.getLocation(), fmt::format("columns of text are left out: {}", fmt::join(ignored, ", "))});
    if (const std::size_t repeats = rows.size() - builder.getConcepts().size(); repeats > 0)
        loaded.warnings.push_back({{},
                                   fmt::format("{} of a concept named before: it has what any of its rows has",
                                               formatCount(repeats, "row"))});
}

/// Unset unless `header` has, or the options name, columns of concepts and of properties.
std::optional<LongColumns> findLongColumns(const Table& table, const TableRow& header, std::span<const TableRow> rows,
                                           const NormsOptions& options, LoadedNorms& loaded) {
    const auto hasHeading = [&](const Role& role, const std::string& requested) {
        return std::ranges::any_of(header.cells, [&](const std::string& heading) {
            return requested.empty() ? suggestsRole(heading, role)
                                     : parseCount(requested) || toLowerCase(heading) == toLowerCase(requested);
        });
    };
    if (rows.empty() || !hasHeading(propertyRole, options.propertyColumn))
        return std::nullopt;
    RoleAssigner roles(table.name, profileColumns(header, rows.first(std::min(rows.size(), sampledRowCount))));
    const auto listNames = [&] {
        RoleAssigner::Candidates columns = roles.listTextColumns();
        std::erase_if(columns, [&](std::size_t column) { return isTruthColumn(table, rows, column); });
        return columns;
    };
    const auto properties = roles.assignByHeading(propertyRole, options.propertyColumn, listNames(), true);
    if (!properties || (options.propertyColumn.empty() && !hasHeading(conceptRole, options.conceptColumn)))
        return std::nullopt;
    LongColumns columns{.properties = *properties};
    columns.classes = roles.assignByHeading(classRole, options.classColumn, listNames());
    columns.concepts = roles.assign(conceptRole, options.conceptColumn, listNames());
    columns.values =
        roles.assignByHeading(truthRole, options.valueColumn, makeIndexRange<std::size_t>(roles.getColumns().size()));
    columns.hasNumbers = columns.values && roles.getColumns()[*columns.values].type == ColumnType::Number;
    loaded.detectedProperties.emplace_back("long table");
    loaded.detectedProperties.append_range(roles.getChoices());
    return columns;
}

void readNormsTable(const Table& table, const NormsOptions& options, TruthReader& truth, NormsBuilder& builder,
                    LoadedNorms& loaded) {
    const auto top = std::ranges::find_if(table.rows, [](const TableRow& row) { return row.cells.size() > 1; });
    if (top == table.rows.end() || top + 1 == table.rows.end())
        throw Error(table.name, "norms need at least two columns and two rows");
    for (auto header = top; header != table.rows.end() && header < top + 5; ++header) {
        const std::span rows(header + 1, table.rows.end());
        if (const auto columns = findLongColumns(table, *header, rows, options, loaded))
            return readLong(table, rows, *columns, truth, builder);
    }
    if (!options.propertyColumn.empty())
        std::ignore =
            RoleAssigner(table.name, profileColumns(*top, {})).resolveColumn(propertyRole, options.propertyColumn);
    const std::span body(top + 1, table.rows.end());
    if (findCommonWidth(body) > 3 || top->cells.size() > 3 || isTruthColumn(table, body, 1) ||
        isTruthColumn(table, body, 0)) {
        loaded.detectedProperties.emplace_back("wide table");
        return readWide(table, *top, body, options, truth, builder, loaded);
    }
    loaded.detectedProperties.emplace_back("long table without a header");
    LongColumns columns;
    if (findCommonWidth(body) == 3)
        (isTruthColumn(table, body, 2) ? columns.values : columns.classes) = 2;
    columns.hasNumbers = columns.values && profileColumn({}, body, 2).type == ColumnType::Number;
    readLong(table, {top + (table.hasDeclaredHeader ? 1 : 0), table.rows.end()}, columns, truth, builder);
}

/// The column that matches the most properties is the property column. The classes are in the column with a class
/// heading, or else in the first other column.
std::map<std::string, std::string> readPropertyClasses(const Table& table, const Lexicon& properties) {
    const std::size_t width = findCommonWidth(table.rows);
    std::vector<std::set<std::string_view>> distinct(width);
    for (const TableRow& row : table.rows) {
        for (std::size_t column = 0; column < width; ++column)
            distinct[column].insert(row.getCell(column));
    }
    const auto matches = [&](const auto& cells) {
        return std::ranges::count_if(cells,
                                     [&](std::string_view cell) { return properties.findExactly(cell).has_value(); });
    };
    const std::size_t names = std::ranges::max_element(distinct, {}, matches) - distinct.begin();
    const std::size_t classes =
        RoleAssigner(table.name, profileColumns(table.rows.front(), {}))
            .assignByHeading(classRole, {}, makeIndexRange<std::size_t>(table.rows.front().cells.size()))
            .value_or(names == 0 ? 1 : 0);

    std::map<std::string, std::string> classByProperty;
    for (const TableRow& row : table.rows)
        classByProperty.emplace(row.getCell(names), row.getCell(classes));
    return classByProperty;
}

void readClasses(const std::filesystem::path& path, NormsBuilder& builder, const TaskContext& task) {
    auto classByProperty = readPropertyClasses(readBenchmarkTable(path, {}, task), builder.getProperties());
    std::erase_if(classByProperty,
                  [&](const auto& entry) { return !builder.getProperties().findExactly(entry.first); });
    if (classByProperty.empty())
        throw Error(path.string(),
                    "it names none of the properties, which are like " + builder.getProperties().formatSample());
    builder.clearClasses();
    for (const auto& [property, name] : classByProperty)
        builder.voteForClass(builder.addProperty(property), name);
}

/// A typo in one row of a long table splits a concept or a property in two.
void warnOfDuplicates(const Lexicon& names, std::vector<Warning>& warnings) {
    Lexicon keys;
    std::vector<std::string> duplicates;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string key = foldCase(names[i]);
        if (const std::size_t first = keys.append(key.substr(0, key.find_last_not_of(". ") + 1)); first != i)
            duplicates.push_back(quote(names[first]) + " and " + quote(names[i]));
    }
    if (!duplicates.empty()) {
        warnings.push_back(
            {{},
             fmt::format("{} differ only in case, a kind of space, encoding or a full stop, and are kept apart{}",
                         duplicates.front(),
                         duplicates.size() > 1 ? fmt::format(", as are {} more", duplicates.size() - 1) : "")});
    }
}

} // namespace

LoadedNorms readNorms(const std::filesystem::path& path, const NormsOptions& options, const TaskContext& task) {
    LoadedNorms loaded;
    NormsBuilder builder;
    OpenedInput input = readWithMemberKey("data_member", [&] { return openTableInput(path, options.member, task); });
    const std::unique_ptr<ArrayFile> arrays = openArrays(input, task);
    const Table table =
        arrays ? readWithMemberKey("data_member", [&] { return readNormsArrays(*arrays, input.member, task); })
               : readBenchmarkTable(path, options.member, task);
    TruthReader truth(table, options.threshold);
    if (arrays) {
        loaded.detectedProperties.push_back(arrays->getFormat() + " matrix");
        readWide(table, table.rows.front(), std::span(table.rows).subspan(1), options, truth, builder, loaded);
    } else {
        readNormsTable(table, options, truth, builder, loaded);
    }
    if (builder.getProperties().size() == 0)
        throw Error(path.string(), "it has no properties");
    if (!options.classes.empty())
        readClasses(options.classes, builder, task);
    loaded.norms = builder.finish(path.string());
    truth.finish(loaded);
    warnOfDuplicates(loaded.norms.concepts, loaded.warnings);
    warnOfDuplicates(loaded.norms.properties, loaded.warnings);
    return loaded;
}

} // namespace sparselens
