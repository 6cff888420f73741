#pragma once

#include "core/data/formal_context.h"

namespace sparselens {

// Each gives a file's text, for writeFile().

/// Line ends in a name become spaces, and a blank name an underscore.
std::string formatBurmeister(const FormalContext& context);
std::string formatCrossTableCsv(const FormalContext& context);
std::string formatConExp(const FormalContext& context);
/// Attribute indices are 0-based, and names are lost. Throws Error if the last object has no attribute, which FIMI
/// cannot represent.
std::string formatFimi(const FormalContext& context);

} // namespace sparselens
