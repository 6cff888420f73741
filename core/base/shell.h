#pragma once

#include <string>

namespace sparselens {

/// The argument as one word of a POSIX shell, in quotes unless it needs none.
std::string quoteShellArgument(const std::string& argument);

} // namespace sparselens
