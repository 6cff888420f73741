#include "core/io/metadata/row_roles.h"

#include <algorithm>

namespace sparselens {

bool isIdentifierHeading(std::string_view heading) {
    return isHeadingAmong(heading, "id uid uuid customid index idx") || heading.ends_with("_id") ||
           heading.ends_with("Id");
}

std::optional<std::size_t> assignLabelColumn(RoleAssigner& roles, const std::string& requested, bool allowsClass) {
    const TableColumns columns = roles.getColumns();
    const auto listFree = [&](auto predicate) {
        RoleAssigner::Candidates found = findColumns(columns, predicate);
        std::erase_if(found, [&](std::size_t column) { return roles.isAssigned(column); });
        return found;
    };
    const auto isClass = [](const TableColumn& column) {
        return isHeadingAmong(column.name, "category class cluster group topic tag split type") ||
               (isHeadingAmong(column.name, "label") && column.isRepetitive());
    };
    // Words can be numbers, like "1990".
    const auto canLabel = [&](const TableColumn& column) {
        return !isClass(column) && (column.isText() || (column.type == ColumnType::Number &&
                                                        isHeadingAmong(column.name, "word token term text")));
    };
    if (const auto column = roles.assignByHeading(labelRole, requested, listFree(canLabel)))
        return column;

    const auto isVariedText = [&](const TableColumn& column) {
        return column.isText() && column.type != ColumnType::Date && !isClass(column) && !column.isRepetitive();
    };
    for (const RoleAssigner::Candidates& candidates :
         {listFree(
              [&](const TableColumn& column) { return isVariedText(column) && !isIdentifierHeading(column.name); }),
          listFree(
              [](const TableColumn& column) { return column.type == ColumnType::Picture && !column.hasPictureBytes; }),
          listFree(isVariedText),
          listFree([&](const TableColumn& column) { return column.isText() && (allowsClass || !isClass(column)); }),
          listFree([](const TableColumn& column) {
              return column.type == ColumnType::Number && isHeadingAmong(column.name, "id name key item");
          })}) {
        if (!candidates.empty())
            return roles.assign(labelRole, {}, candidates);
    }
    return std::nullopt;
}

std::optional<std::size_t> assignPictureColumn(RoleAssigner& roles, const std::string& requested) {
    const RoleAssigner::Candidates candidates =
        requested.empty() ? findColumns(roles.getColumns(),
                                        [](const TableColumn& column) { return column.type == ColumnType::Picture; })
                          : RoleAssigner::Candidates{roles.resolveColumn(pictureRole, requested)};
    return candidates.empty() ? std::nullopt : std::optional(roles.assign(pictureRole, {}, candidates));
}

} // namespace sparselens
