#include "core/base/text.h"
#include "core/io/contexts/parsers.h"
#include "core/io/members.h"
#include "core/io/tables/fields.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace sparselens {
namespace {

void appendNumbers(const std::string& file, std::size_t lineNumber, std::string_view line, IndexSet& numbers) {
    const char* end = line.data() + line.size();
    for (const char* at = line.data();
         (at = std::find_if_not(at, end, [](char byte) { return isBlank(byte); })) != end;) {
        std::uint32_t number = 0;
        const auto [stop, error] = std::from_chars(at, end, number);
        if (error != std::errc() || (stop != end && !isBlank(*stop))) {
            throw Error(file, formatLineLocation(lineNumber),
                        quote({at, std::find_if(at, end, isBlank)}) +
                            " is no attribute number; FIMI has whole numbers below 2^32, with spaces between them");
        }
        numbers.push_back(number);
        at = stop;
    }
}

/// Replaces each number by its rank, and returns the numbers that occur.
IndexSet rankNumbers(IndexSet& entries) {
    const std::size_t bound = entries.empty() ? 0 : std::size_t(std::ranges::max(entries)) + 1;
    IndexSet numbers;
    if (bound > 4 * entries.size()) {
        numbers = entries;
        std::ranges::sort(numbers);
        numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
        for (std::uint32_t& entry : entries)
            entry = std::uint32_t(std::ranges::lower_bound(numbers, entry) - numbers.begin());
        return numbers;
    }
    IndexSet ranks(bound);
    for (const std::uint32_t entry : entries)
        ranks[entry] = 1;
    for (std::size_t number = 0; number < bound; ++number) {
        if (std::exchange(ranks[number], std::uint32_t(numbers.size())) != 0)
            numbers.push_back(std::uint32_t(number));
    }
    for (std::uint32_t& entry : entries)
        entry = ranks[entry];
    return numbers;
}

} // namespace

FormalContext parseFimi(const std::string& file, std::string_view text, std::vector<Warning>& warnings,
                        const TaskContext& task) {
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    FormalContext context;
    context.objects.reserve(std::ranges::count(text, '\n') + 1);
    context.rows.entries.reserve(text.size() / 3);
    std::vector<std::size_t> blankLines;
    for (std::size_t line = 1; !text.empty(); ++line) {
        task.throwIfCancelled();
        appendNumbers(file, line, takeLine(text), context.rows.entries);
        endContextRow(context.rows);
        context.objects.append(std::to_string(line));
        if (context.rows[line - 1].empty())
            blankLines.push_back(line);
    }
    for (const std::uint32_t number : rankNumbers(context.rows.entries))
        context.attributes.append(std::to_string(number));
    if (!blankLines.empty()) {
        warnings.push_back(
            {formatLineLocation(blankLines.front()), "a blank line is an object without attributes; the file has " +
                                                         formatCount(blankLines.size(), "such line")});
    }
    return context;
}

} // namespace sparselens
