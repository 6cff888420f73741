#pragma once

#include "core/io/bytes/archive.h"

namespace sparselens {

/// The values of a sheet as CSV, with row n on line n unless a cell has a line break. Dates are in ISO 8601. Formulas
/// give their stored results. `sheet` may be empty if only one visible sheet has cells. Throws MemberSelectionError
/// otherwise.
std::string convertSheetToCsv(const Archive& workbook, const std::string& sheet, const TaskContext& task = {});

} // namespace sparselens
