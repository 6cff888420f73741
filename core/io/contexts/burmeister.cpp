#include "core/base/text.h"
#include "core/io/contexts/parsers.h"
#include "core/io/members.h"
#include "core/io/tables/fields.h"
#include "core/io/tables/number.h"

#include <fmt/format.h>

#include <algorithm>

namespace sparselens {
namespace {

struct FilledLine {
    std::string_view text;
    std::size_t number;
};

std::vector<FilledLine> listFilledLines(std::string_view text) {
    std::vector<FilledLine> lines;
    for (std::size_t number = 1; !text.empty(); ++number) {
        if (const std::string_view line = trimSpaces(takeLine(text)); !line.empty())
            lines.push_back({line, number});
    }
    return lines;
}

void readCrosses(const std::string& file, const FilledLine& line, FormalContext& context) {
    const std::string_view object = context.objects[context.rows.size()];
    std::vector<std::uint32_t>& entries = context.rows.entries;
    std::size_t end = entries.size();
    entries.resize(end + line.text.size());
    std::uint32_t cells = 0;
    bool isValid = true;
    for (const char cell : line.text) {
        const bool isCross = (cell | ' ') == 'x';
        const bool isCell = isCross | (cell == '.');
        entries[end] = cells;
        end += isCross;
        cells += isCell;
        isValid &= isCell | (cell == ' ') | (cell == '\t');
    }
    if (!isValid) {
        throw Error(
            file, formatLineLocation(line.number),
            fmt::format("the row of {} should have only X and dots, but is {}", quote(object), quote(line.text)));
    }
    if (cells != context.attributes.size()) {
        throw Error(file, formatLineLocation(line.number),
                    fmt::format("the row of {} has {} for {}", quote(object), formatCount(cells, "cell"),
                                formatCount(context.attributes.size(), "attribute")));
    }
    entries.resize(end);
    context.rows.endList();
}

} // namespace

FormalContext parseBurmeister(const std::string& file, std::string_view text, const TaskContext& task) {
    const std::vector<FilledLine> lines = listFilledLines(text);
    if (lines.empty() || lines[0].text != "B")
        throw Error(file, formatLineLocation(lines.empty() ? 1 : lines[0].number),
                    "a Burmeister context starts with the line B");
    const auto countAt = [&](std::size_t index) {
        return index < lines.size() ? parseCount(lines[index].text) : std::nullopt;
    };
    // The context's name may be missing, or be a number itself. Rows of no cells are blank.
    const auto linesNeeded = [&](std::size_t first) {
        const std::size_t objects = std::min(*countAt(first), text.size());
        const std::size_t attributes = std::min(*countAt(first + 1), text.size());
        return first + 2 + attributes + (attributes > 0 ? 2 : 1) * objects;
    };
    const bool hasNumberAsName =
        countAt(1) && countAt(2) && countAt(3) && linesNeeded(1) != lines.size() && linesNeeded(2) == lines.size();
    std::size_t next = !countAt(1) || hasNumberAsName ? 2 : 1;
    const std::size_t first = next;
    const auto take = [&](const std::string_view what) -> const FilledLine& {
        if (next >= lines.size())
            throw Error(file, formatLineLocation(lines.back().number),
                        fmt::format("the file ends here, before {}", what));
        return lines[next++];
    };
    const auto takeCount = [&](const std::string& what) {
        const FilledLine& line = take(what);
        if (!parseCount(line.text))
            throw Error(file, formatLineLocation(line.number),
                        "this should be " + what + ", but is " + quote(line.text));
        return *parseCount(line.text);
    };
    const std::size_t objects = takeCount("the number of objects");
    const std::size_t attributes = takeCount("the number of attributes");
    const std::string declaredCounts =
        fmt::format("the {} and {} that line {} promises", formatCount(objects, "object"),
                    formatCount(attributes, "attribute"), lines[first].number);
    const std::string missing = "all names and rows of " + declaredCounts;

    FormalContext context;
    context.objects.reserve(std::min(objects, lines.size()));
    while (context.objects.size() < objects)
        context.objects.append(take(missing).text);
    while (context.attributes.size() < attributes)
        context.attributes.append(take(missing).text);
    while (context.rows.size() < objects) {
        task.throwIfCancelled();
        if (attributes == 0)
            context.rows.endList();
        else
            readCrosses(file, take(missing), context);
    }
    if (next < lines.size())
        throw Error(file, formatLineLocation(lines[next].number), "the file goes on after " + declaredCounts);
    return context;
}

} // namespace sparselens
