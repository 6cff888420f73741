#pragma once

#include "core/schema/step.h"

namespace sparselens {

/// The stored text of a JSON object, with the member "checksum" added: the hash of the object and of `context`, which
/// is any other data that the checksum covers.
std::string serializeChecked(const Json& object, std::string_view context);

/// The object without its checksum, or nothing if the text is malformed or the checksum fails. An object that has no
/// checksum, as release 0.1.0 stored them, passes.
std::optional<Json> parseChecked(const std::string& text, std::string_view context);

} // namespace sparselens
