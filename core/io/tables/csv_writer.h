#pragma once

#include <string>
#include <string_view>

namespace sparselens {

/// Builds comma-separated text, independent of the locale. Pass getText() to writeFile().
class CsvWriter {
public:
    /// Text that a spreadsheet would run as a formula gets an apostrophe in front.
    CsvWriter& addText(std::string_view cell);
    /// The shortest round-trip representation. NaN leaves the cell empty.
    CsvWriter& addNumber(double value);
    CsvWriter& endRow();

    [[nodiscard]] const std::string& getText() const { return csv_; }

private:
    CsvWriter& add(std::string_view field);

    std::string csv_;
    bool rowStarted_ = false;
};

/// In quotes if CSV needs them.
std::string quoteCsvField(std::string_view text);
/// A field escaped so that a spreadsheet treats it as text.
std::string escapeFormulaField(std::string_view text);
/// Removes the apostrophe that escapeFormulaField() adds.
std::string removeFormulaGuard(std::string cell);

} // namespace sparselens
