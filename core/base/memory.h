#pragma once

#include <cstddef>
#include <string>

namespace sparselens {

/// Bytes that this process can still allocate, given free system memory, its control group and its resource limits.
/// SIZE_MAX if the system does not report it.
std::size_t getAvailableMemory();

/// Throws Error with the required and available sizes, followed by `advice`, unless the additional bytes for `what` are
/// available.
void checkAvailableMemory(double bytes, const std::string& what, const std::string& advice);

} // namespace sparselens
