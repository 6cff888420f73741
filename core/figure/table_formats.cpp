#include "core/figure/table_formats.h"

#include "core/base/text.h"
#include "core/io/tables/csv_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

namespace sparselens {
namespace {

using TextRow = std::vector<std::string>;

/// The headings and then the rows, with text through `escaped` and numbers through `number(text, isBest)`.
std::vector<TextRow> makeTextRows(const ResultTable& table, const std::function<std::string(std::string_view)>& escaped,
                                  const std::function<std::string(std::string, bool)>& number) {
    std::vector<TextRow> rows(1 + table.rows.size());
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        rows[0].push_back(escaped(table.columns[column].heading));
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            const std::string text = table.formatCellAt(row, column);
            rows[1 + row].push_back(std::holds_alternative<Score>(table.rows[row][column])
                                        ? number(text, table.isBest(row, column))
                                        : escaped(text));
        }
    }
    return rows;
}

std::string escapeMarkdown(std::string_view text) {
    std::string escaped;
    for (const char c : sanitizeForDisplay(text)) {
        if (std::string_view("\\`*_[]<>|&~$#!").find(c) != std::string_view::npos)
            escaped += '\\';
        escaped += c;
    }
    return escaped;
}

std::size_t countCodePoints(std::string_view text) {
    return std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; });
}

} // namespace

std::string formatCsv(const ResultTable& table) {
    CsvWriter csv;
    std::vector<bool> hasIntervals;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        hasIntervals.push_back(std::ranges::any_of(table.rows, [column](const auto& cells) {
            const auto* score = std::get_if<Score>(&cells[column]);
            return score && score->interval;
        }));
        const std::string& heading = table.columns[column].heading;
        csv.addText(heading);
        if (hasIntervals[column])
            csv.addText(heading + " low").addText(heading + " high");
    }
    csv.endRow();
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            const auto* score = std::get_if<Score>(&table.rows[row][column]);
            score ? csv.addNumber(score->value) : csv.addText(table.formatCellAt(row, column));
            const auto [low, high] = score && score->interval ? *score->interval : std::pair<double, double>(NAN, NAN);
            if (hasIntervals[column])
                csv.addNumber(low).addNumber(high);
        }
        csv.endRow();
    }
    return csv.getText();
}

std::string escapeLatex(std::string_view text) {
    // Braces keep a bracket or star from becoming an argument of the \\ before it. pdfLaTeX lacks the Greek letters and
    // U+FFFD.
    static const std::map<std::string_view, std::string_view> replacements{{"\\", "\\textbackslash{}"},
                                                                           {"{", "\\{"},
                                                                           {"}", "\\}"},
                                                                           {"$", "\\$"},
                                                                           {"&", "\\&"},
                                                                           {"#", "\\#"},
                                                                           {"_", "\\_"},
                                                                           {"%", "\\%"},
                                                                           {"^", "\\textasciicircum{}"},
                                                                           {"~", "\\textasciitilde{}"},
                                                                           {"<", "\\textless{}"},
                                                                           {">", "\\textgreater{}"},
                                                                           {"|", "\\textbar{}"},
                                                                           {"[", "{[}"},
                                                                           {"]", "{]}"},
                                                                           {"*", "{*}"},
                                                                           {"\uFFFD", "{?}"},
                                                                           {"ρ", "$\\rho$"},
                                                                           {"τ", "$\\tau$"},
                                                                           {"λ", "$\\lambda$"},
                                                                           {"α", "$\\alpha$"},
                                                                           {"−", "$-$"},
                                                                           {"≥", "$\\geq$"},
                                                                           {"≤", "$\\leq$"}};
    const std::string sanitized = sanitizeForDisplay(text);
    text = sanitized;
    std::string escaped;
    while (!text.empty()) {
        const auto found =
            std::ranges::find_if(replacements, [&](const auto& entry) { return text.starts_with(entry.first); });
        escaped += found == replacements.end() ? text.substr(0, 1) : found->second;
        text.remove_prefix(found == replacements.end() ? 1 : found->first.size());
    }
    return escaped;
}

std::string formatLatex(const ResultTable& table) {
    const auto rows = makeTextRows(table, escapeLatex, [](const std::string& text, bool isBest) {
        const std::size_t split = std::min(text.find(' '), text.size());
        const std::string value =
            fmt::format(fmt::runtime(isBest ? "$\\mathbf{{{}}}$" : "${}$"), text.substr(0, split));
        return split == text.size() ? value : fmt::format("{} {{\\scriptsize ${}$}}", value, text.substr(split + 1));
    });
    std::string alignment;
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        alignment += table.isNumeric(column) ? 'r' : 'l';
    std::string latex = fmt::format("% Needs \\usepackage{{booktabs}}\n\\begin{{table}}\n\\centering\n\\small\n"
                                    "\\caption{{{}. {}}}\n\\smallskip\n\\begin{{tabular}}{{{}}}\n\\toprule\n",
                                    escapeLatex(table.title), escapeLatex(table.note), alignment);
    for (const TextRow& row : rows)
        latex += fmt::format("{} \\\\\n{}", fmt::join(row, " & "), &row == rows.data() ? "\\midrule\n" : "");
    return latex + "\\bottomrule\n\\end{tabular}\n\\end{table}\n";
}

std::string escapeMarkup(std::string_view text) {
    std::string escaped;
    for (const char c : sanitizeForDisplay(text))
        escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : std::string(1, c);
    return escaped;
}

std::string formatHtml(const ResultTable& table) {
    const std::vector<TextRow> rows = makeTextRows(table, escapeMarkup, [](const std::string& text, bool isBest) {
        return isBest ? "<b>" + text + "</b>" : text;
    });
    std::string html = "<section>\n" + (table.title.empty() ? "" : "<h3>" + escapeMarkup(table.title) + "</h3>\n");
    html += "<table>\n<thead>";
    for (std::size_t row = 0; row < rows.size(); ++row) {
        html += "<tr>";
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            html += fmt::format("<{0}{1}>{2}</{0}>", row == 0 ? "th" : "td",
                                table.isNumeric(column) ? " class=\"number\"" : "", rows[row][column]);
        }
        html += row == 0 ? "</tr></thead>\n<tbody>\n" : "</tr>\n";
    }
    return html + "</tbody>\n</table>\n<p>" + escapeMarkup(table.note) + "</p>\n</section>\n";
}

std::string formatMarkdown(const ResultTable& table) {
    auto rows = makeTextRows(table, escapeMarkdown,
                             [](const std::string& text, bool isBest) { return isBest ? "**" + text + "**" : text; });
    TextRow rule;
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        rule.emplace_back(table.isNumeric(column) ? "---:" : "---");
    rows.insert(rows.begin() + 1, rule);
    std::string markdown = fmt::format("**{}.** {}\n\n", escapeMarkdown(table.title), escapeMarkdown(table.note));
    for (const TextRow& row : rows)
        markdown += fmt::format("| {} |\n", fmt::join(row, " | "));
    return markdown;
}

std::string formatPlainText(const ResultTable& table) {
    const auto sanitizeLine = [](std::string_view text) {
        return sanitizeForDisplay(text, DisplayTarget::TerminalLine);
    };
    const auto rows = makeTextRows(table, sanitizeLine,
                                   [](const std::string& text, bool isBest) { return isBest ? '*' + text : text; });
    std::vector<std::size_t> widths(table.columns.size());
    for (const TextRow& row : rows)
        std::ranges::transform(row, widths, widths.begin(), [](const std::string& cell, std::size_t width) {
            return std::max(countCodePoints(cell), width);
        });
    std::string text = sanitizeLine(table.title) + '\n';
    for (const TextRow& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - countCodePoints(row[column]), ' ');
            text += "  " + (table.isNumeric(column) ? padding + row[column] : row[column] + padding);
        }
        text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
    }
    return table.note.empty() ? text : text + sanitizeLine(table.note) + '\n';
}

} // namespace sparselens
