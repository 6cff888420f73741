#pragma once

#include <string_view>

namespace sparselens {

/// The release, as major.minor.patch.
std::string_view getVersion();

} // namespace sparselens
