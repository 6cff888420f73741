#include "core/base/shell.h"

namespace sparselens {

std::string quoteShellArgument(const std::string& argument) {
    constexpr std::string_view safeCharacters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:=,+";
    if (!argument.empty() && argument.find_first_not_of(safeCharacters) == std::string::npos)
        return argument;
    std::string quoted = "'";
    for (const char c : argument)
        quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + '\'';
}

} // namespace sparselens
