#pragma once

#include "core/figure/result_table.h"

#include <array>

namespace sparselens {

// Each format escapes user-supplied text.

/// Full precision. An interval adds two columns.
std::string formatCsv(const ResultTable& table);
/// A `table` environment for the booktabs package, with the best values in bold.
std::string formatLatex(const ResultTable& table);
std::string formatMarkdown(const ResultTable& table);
/// A `section` with the title, the table and the note.
std::string formatHtml(const ResultTable& table);
/// Aligned for a terminal, with a star at the best values.
std::string formatPlainText(const ResultTable& table);

struct TableFormat {
    const char* name;
    const char* extension;
    std::string (*toText)(const ResultTable& table);
};

/// Those that are written to files.
inline constexpr std::array<TableFormat, 3> tableFormats{
    {{"CSV", "csv", formatCsv}, {"LaTeX", "tex", formatLatex}, {"Markdown", "md", formatMarkdown}}};

std::string escapeLatex(std::string_view text);
/// For the content of an HTML or XML element.
std::string escapeMarkup(std::string_view text);

} // namespace sparselens
