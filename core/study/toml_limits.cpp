#include "core/study/toml_limits.h"

#include "core/base/error.h"
#include "core/io/limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace sparselens {
namespace {

/// The index after the string that starts with the quote at `start`.
std::size_t findStringEnd(std::string_view text, std::size_t start) {
    const char quote = text[start];
    const bool isMultiline = text.substr(start).starts_with(std::string(3, quote));
    const std::string delimiter(isMultiline ? 3 : 1, quote);
    for (std::size_t index = start + delimiter.size(); index < text.size(); ++index) {
        if (quote == '"' && text[index] == '\\')
            ++index;
        else if (text.substr(index).starts_with(delimiter)) // A multi-line string may end with quotes of its own.
            return isMultiline ? text.find_first_not_of(quote, index) : index + 1;
    }
    return text.size();
}

} // namespace

void checkKeyDepth(const std::filesystem::path& file, std::string_view text) {
    // Outside strings and comments, a value has at most one dot, so a run of dots between separators is a key.
    int partCount = 1;
    for (std::size_t index = 0; (index = text.find_first_of("\"'#.=,\n", index)) != text.npos;) {
        if (text[index] == '"' || text[index] == '\'') {
            index = findStringEnd(text, index);
        } else if (text[index] == '#') {
            index = text.find('\n', index);
        } else if (partCount = text[index++] == '.' ? partCount + 1 : 1; partCount > maxKeyDepth) {
            throw Error(file.string(), fmt::format("line {}", 1 + std::ranges::count(text.substr(0, index), '\n')),
                        fmt::format("a dotted key exceeds the limit of {} parts", maxKeyDepth));
        }
    }
}

} // namespace sparselens
