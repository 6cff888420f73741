#include "core/base/index_lists.h"
#include "core/io/benchmarks/pair_roles.h"
#include "core/io/benchmarks/rdm_sources.h"
#include "core/io/members.h"
#include "core/io/tables/number.h"
#include "core/io/tables/roles.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace sparselens {
namespace {

constexpr Role firstItemRole{"first items", "rdm_first_column", firstItemHeadings};
constexpr Role secondItemRole{"second items", "rdm_second_column", secondItemHeadings};
constexpr Role cellRole{"values", "rdm_value_column", "distance|dissimilarity|dist|similarity|sim|correlation value"};
constexpr Role participantRole{"participants", "participant_column",
                               "participant|subject|subj|participantid|subjectid"};

RdmKind detectKindFromHeading(std::string_view heading) {
    if (suggestsRole(heading, {{}, {}, "distance dissimilarity dist"}))
        return RdmKind::Distance;
    return suggestsRole(heading, {{}, {}, "similarity sim"}) ? RdmKind::Similarity : RdmKind::Detect;
}

} // namespace

std::vector<RdmValues> readLongRdms(const Table& table, const RdmOptions& options, LoadedRdms& loaded) {
    const auto top = std::ranges::find_if(table.rows, [](const TableRow& row) { return row.cells.size() > 2; });
    if (top == table.rows.end())
        return {};
    const bool hasHeader = table.hasDeclaredHeader || std::ranges::none_of(top->cells, isNumber);
    const std::span rows(top + (hasHeader ? 1 : 0), table.rows.end());
    constexpr std::size_t maxLongColumnCount = 32;
    if (top->cells.size() > maxLongColumnCount)
        return {};
    RoleAssigner roles(table.name, profileColumns(hasHeader ? *top : TableRow(), rows));
    if (roles.listTextColumns().size() < 2 && options.firstColumn.empty())
        return {};
    const auto participant = roles.assignByHeading(participantRole, options.participantColumn,
                                                   makeIndexRange<std::size_t>(roles.getColumns().size()));
    const auto [first, second] =
        roles.assignPair(firstItemRole, secondItemRole, options.firstColumn, options.secondColumn);
    RoleAssigner::Candidates numeric = roles.listColumns(ColumnType::Number);
    std::erase_if(numeric, [&](std::size_t column) { return column == 0 && roles.getColumns().front().isConsecutive; });
    const std::size_t value = roles.assign(cellRole, options.valueColumn, numeric);
    for (const std::string& choice : roles.getChoices()) {
        if (!std::ranges::contains(loaded.detectedProperties, choice))
            loaded.detectedProperties.push_back(choice);
    }

    const auto items = std::make_shared<Lexicon>();
    for (const TableRow& row : rows) {
        if (row.getCell(first).empty() || row.getCell(second).empty())
            throw Error(table.name, row.getLocation(), "each row needs two items");
        items->findOrAppend(row.getCell(first));
        items->findOrAppend(row.getCell(second));
    }
    const std::size_t size = items->size();
    if (size > maxRdmItems || countItemPairs(size) > 100 * rows.size())
        throw Error(table.name, fmt::format("its {} rows are too few to be the pairs of {} items", rows.size(), size));

    const RdmKind kind =
        options.kind != RdmKind::Detect ? options.kind : detectKindFromHeading(roles.getColumns()[value].name);
    Lexicon participants;
    std::vector<RdmValues> rdms;
    for (const TableRow& row : rows) {
        const std::string_view name = participant ? row.getCell(*participant) : "";
        const std::size_t index = participants.findOrAppend(name);
        if (index == rdms.size()) {
            if (countItemPairs(size) * index > 100 * rows.size())
                throw Error(table.name, row.getLocation(), "most participants have almost none of the pairs");
            rdms.push_back({table.name, std::string(name), items, std::vector<double>(size * size, NAN), kind});
        }
        double& cell =
            rdms[index]
                .values[*items->findExactly(row.getCell(first)) * size + *items->findExactly(row.getCell(second))];
        const double number = isMissingValue(row.getCell(value)) ? NAN : table.parseFiniteNumber(row, value);
        if (!std::isnan(cell) && cell != number) {
            throw ParameterError(Error(table.name, row.getLocation(),
                                       fmt::format("the pair {}, {} has a second value", quote(row.getCell(first)),
                                                   quote(row.getCell(second)))),
                                 "if the table has several participants, name their column with `participant_column`");
        }
        cell = number;
    }
    return rdms;
}

} // namespace sparselens
