#include "core/io/tables/xlsx.h"

#include "core/base/text.h"
#include "core/io/limits.h"
#include "core/io/tables/csv_writer.h"
#include "core/io/tables/number.h"

#include <pugixml.hpp>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <fmt/format.h>

namespace sparselens {
namespace {

constexpr std::size_t sheetRows = 1 << 20;
constexpr std::size_t sheetColumns = 1 << 14;

/// One XML file of a workbook.
class WorkbookPart {
public:
    WorkbookPart(const Archive& workbook, const std::string& entry, const TaskContext& task)
        : text_(workbook.open(entry).readAll(task)) {
        const auto parsed = document_.load_buffer_inplace(text_.data(), text_.size(),
                                                          pugi::parse_default | pugi::parse_ws_pcdata_single);
        if (!parsed)
            throw Error(workbook.getName(), entry, std::string("the workbook is damaged: ") + parsed.description());
    }
    [[nodiscard]] pugi::xml_node getRoot() const { return document_.document_element(); }

private:
    std::string text_;
    pugi::xml_document document_;
};

/// Writers differ in the namespace prefixes that they use.
template <class Item>
bool hasLocalName(Item item, std::string_view name) {
    const std::string_view full = item.name();
    return full.substr(full.find(':') + 1) == name;
}

pugi::xml_node findChild(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node child) { return hasLocalName(child, name); });
}

/// Replaces the escapes of control characters, like "_x000D_".
std::string unescapeCellText(std::string text) {
    for (std::size_t at = 0; (at = text.find("_x00", at)) != text.npos && at + 7 <= text.size(); ++at) {
        unsigned char code = 0;
        if (std::from_chars(&text[at + 4], &text[at + 6], code, 16).ptr == &text[at + 6] && text[at + 6] == '_' &&
            code < 0x80)
            text.replace(at, 7, 1, char(code));
    }
    return text;
}

/// Text that may be split into runs of different fonts.
std::string readRichText(pugi::xml_node item) {
    std::string text = findChild(item, "t").child_value();
    for (const pugi::xml_node run : item) {
        if (hasLocalName(run, "r"))
            text += findChild(run, "t").child_value();
    }
    return unescapeCellText(std::move(text));
}

std::string chooseSheetEntry(const Archive& workbook, const std::string& requested, const TaskContext& task) {
    const WorkbookPart workbookPart(workbook, "xl/workbook.xml", task);
    const WorkbookPart links(workbook, "xl/_rels/workbook.xml.rels", task);
    std::vector<Member> sheets;
    std::vector<std::string> entries;
    for (const pugi::xml_node sheet : findChild(workbookPart.getRoot(), "sheets")) {
        const auto id = sheet.find_attribute([](pugi::xml_attribute item) { return hasLocalName(item, "id"); });
        const std::string target =
            links.getRoot().find_child_by_attribute("Id", id.value()).attribute("Target").value();
        const std::string entry = target.starts_with('/') ? target.substr(1) : "xl/" + target;
        const std::string name = sheet.attribute("name").value();
        if (name != requested) {
            InputStream cells = workbook.open(entry);
            const std::string_view head = cells.peek(1 << 20);
            const bool hasValues = head.find("v>") != head.npos || head.find("is>") != head.npos;
            if (!hasValues || std::string_view(sheet.attribute("state").as_string("visible")) != "visible")
                continue;
        }
        sheets.push_back({name, "sheet"});
        entries.push_back(entry);
    }
    return entries[chooseMember(workbook.getName(), sheets, requested)];
}

/// From a reference like "AB12"; 0 if there is none.
std::size_t parseColumnNumber(std::string_view reference) {
    std::size_t column = 0;
    for (const char letter : reference.substr(0, 4)) {
        if (letter >= 'A' && letter <= 'Z')
            column = column * 26 + (letter - 'A' + 1);
    }
    return column;
}

/// A workbook stores a date as a number of days, and marks it only by the cell's format.
class DateFormats {
public:
    DateFormats(const Archive& workbook, const TaskContext& task) {
        const std::string entry = "xl/styles.xml";
        if (!workbook.has(entry))
            return;
        const WorkbookPart styles(workbook, entry, task);
        for (const pugi::xml_node style : findChild(styles.getRoot(), "cellXfs")) {
            const pugi::xml_attribute id = style.attribute("numFmtId");
            const pugi::xml_node custom =
                findChild(styles.getRoot(), "numFmts").find_child_by_attribute("numFmtId", id.value());
            isDateStyle_.push_back(custom ? isDateCode(custom.attribute("formatCode").value())
                                          : isBuiltInDate(id.as_uint()));
        }
        startsIn1904_ = findChild(WorkbookPart(workbook, "xl/workbook.xml", task).getRoot(), "workbookPr")
                            .attribute("date1904")
                            .as_bool();
    }

    /// ISO 8601 if the cell is a date, and otherwise `value`.
    [[nodiscard]] std::string formatNumber(pugi::xml_node cell, std::string value) const {
        using namespace std::chrono;
        const std::size_t style = cell.attribute("s").as_uint();
        const auto serial = style < isDateStyle_.size() && isDateStyle_[style] ? parseNumber(value) : std::nullopt;
        if (!serial || !(std::abs(*serial) < 3e6))
            return value;
        const sys_seconds time = sys_days(startsIn1904_ ? 1904y / January / 1 : 1899y / December / 30) +
                                 seconds(std::llround(*serial * 86400));
        const year_month_day date(floor<days>(time));
        const hh_mm_ss clock(time - floor<days>(time));
        const std::string dateText =
            fmt::format("{:04}-{:02}-{:02}", int(date.year()), unsigned(date.month()), unsigned(date.day()));
        return clock.to_duration() == 0s ? dateText
                                         : fmt::format("{} {:02}:{:02}:{:02}", dateText, clock.hours().count(),
                                                       clock.minutes().count(), clock.seconds().count());
    }

private:
    /// ECMA-376, part 1, section 18.8.30.
    static bool isBuiltInDate(unsigned id) {
        return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
    }

    static bool isDateCode(std::string_view code) {
        for (std::size_t i = 0; i < code.size(); ++i) {
            if (std::string_view("ymdhsYMDHS").contains(code[i]))
                return true;
            // Literal text, colours and locales.
            if (code[i] == '"' || code[i] == '[')
                i = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
            else if (code[i] == '\\' || code[i] == '_' || code[i] == '*')
                ++i;
        }
        return false;
    }

    std::vector<bool> isDateStyle_;
    bool startsIn1904_ = false;
};

std::string getCellValue(const Archive& workbook, pugi::xml_node cell, const std::vector<std::string>& strings,
                         const DateFormats& dates) {
    const std::string_view type = cell.attribute("t").value();
    std::string value = findChild(cell, "v").child_value();
    if (type == "inlineStr")
        return readRichText(findChild(cell, "is"));
    // Spreadsheets turn the words "true" and "false" into these.
    if (type == "b")
        return value == "1" ? "true" : "false";
    if (type.empty() || type == "n")
        return dates.formatNumber(cell, std::move(value));
    if (type != "s" || value.empty())
        return value;
    const std::size_t index = parseCount(value).value_or(SIZE_MAX);
    if (index >= strings.size())
        throw Error(workbook.getName(), "the workbook is damaged: a cell refers to text that is not there");
    return strings[index];
}

} // namespace

std::string convertSheetToCsv(const Archive& workbook, const std::string& sheet, const TaskContext& task) {
    const WorkbookPart cells(workbook, chooseSheetEntry(workbook, sheet, task), task);
    std::vector<std::string> strings;
    if (const std::string entry = "xl/sharedStrings.xml"; workbook.has(entry)) {
        const WorkbookPart shared(workbook, entry, task);
        for (const pugi::xml_node item : shared.getRoot())
            strings.push_back(readRichText(item));
    }

    const DateFormats dates(workbook, task);
    std::string csv;
    std::size_t line = 1;
    for (const pugi::xml_node row : findChild(cells.getRoot(), "sheetData")) {
        task.throwIfCancelled();
        for (; line < std::min<std::size_t>(row.attribute("r").as_ullong(), sheetRows); ++line)
            csv += '\n';
        std::size_t column = 1;
        std::size_t position = 0;
        for (const pugi::xml_node cell : row) {
            position = std::max(position + 1, parseColumnNumber(cell.attribute("r").value()));
            std::string value = getCellValue(workbook, cell, strings, dates);
            if (value.empty())
                continue;
            if (position > sheetColumns)
                throw Error(workbook.getName(), "column " + std::to_string(position) + " exceeds the limit of " +
                                                    std::to_string(sheetColumns));
            if (csv.size() > maxDocumentBytes)
                throw Error(workbook.getName(),
                            "the sheet's text exceeds the limit of " + formatByteSize(maxDocumentBytes));
            csv.append(position - column, ',');
            column = position;

            csv += quoteCsvField(value);
        }
        csv += '\n';
        ++line;
    }
    return csv;
}

} // namespace sparselens
