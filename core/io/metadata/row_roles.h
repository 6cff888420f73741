#pragma once

#include "core/io/tables/roles.h"

namespace sparselens {

// The roles of the columns that describe rows.

inline constexpr Role labelRole{
    "labels", "text_column",
    "rowlabel word token term concept text|sentence|document|content|caption|passage|paragraph|chunk|input|query name "
    "item vocab key title lemma label"};
inline constexpr Role pictureRole{"pictures", "image_column", "image|picture|photo|img path|file|filename"};

/// The column that labels the rows, among those without a role. Unset if there is none. A column of class names labels
/// the rows only if `allowsClass`.
std::optional<std::size_t> assignLabelColumn(RoleAssigner& roles, const std::string& requested, bool allowsClass);

/// The column of pictures to display. It may also be the label column.
std::optional<std::size_t> assignPictureColumn(RoleAssigner& roles, const std::string& requested);

bool isIdentifierHeading(std::string_view heading);

} // namespace sparselens
