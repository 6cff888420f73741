#pragma once

#include "core/figure/report.h"
#include "core/io/output_guard.h"

#include <span>

namespace sparselens {

/// The ids that tables and figures of a kind of step can have. One that ends in a hyphen takes a number.
std::vector<std::string> listReportIds(std::string_view kind);
std::vector<std::string> listReportIds(const Report& report);

/// Checks every file in `directory` that a table or figure with one of the `ids` would replace.
void checkReportDirectory(const OutputGuard& guard, const std::filesystem::path& directory,
                          std::span<const std::string> ids);

} // namespace sparselens
