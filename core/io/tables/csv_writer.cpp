#include "core/io/tables/csv_writer.h"

#include <fmt/format.h>

#include <cmath>

namespace sparselens {
namespace {

/// Text that has apostrophes before a formula is guarded too, so that removing one always restores the text.
bool needsGuard(std::string_view text) {
    const std::size_t first = text.find_first_not_of("' ");
    return first != text.npos && std::string_view("=+-@\t\r").find(text[first]) != text.npos;
}

} // namespace

std::string quoteCsvField(std::string_view text) {
    if (text.find_first_of(",;\"\t\r\n") == text.npos && !text.starts_with(' ') && !text.ends_with(' '))
        return std::string(text);
    std::string field = "\"";
    for (const char byte : text)
        field.append(byte == '"' ? 2 : 1, byte);
    return field + '"';
}

std::string escapeFormulaField(std::string_view text) {
    return needsGuard(text) ? quoteCsvField('\'' + std::string(text)) : quoteCsvField(text);
}

std::string removeFormulaGuard(std::string cell) {
    if (cell.starts_with('\'') && needsGuard(cell))
        cell.erase(0, 1);
    return cell;
}

CsvWriter& CsvWriter::addText(std::string_view cell) {
    return add(escapeFormulaField(cell));
}

CsvWriter& CsvWriter::addNumber(double value) {
    return add(std::isnan(value) ? "" : fmt::to_string(value));
}

CsvWriter& CsvWriter::endRow() {
    csv_ += '\n';
    rowStarted_ = false;
    return *this;
}

CsvWriter& CsvWriter::add(std::string_view field) {
    csv_.append(rowStarted_ ? "," : "").append(field);
    rowStarted_ = true;
    return *this;
}

} // namespace sparselens
