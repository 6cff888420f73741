#pragma once

#include "core/project/item.h"

namespace sparselens {

/// The arguments that make exactly this step. Unset if its parameters cannot express it.
std::optional<Json> findArguments(const Step& step, std::size_t inputCount);

/// A study file that reproduces a project's finished items, with their names, notes and labels. Files in and below
/// `directory`, its destination, get relative paths. Throws Error for what TOML cannot represent.
std::string formatProjectAsStudy(const Catalogue& catalogue, const std::string& title,
                                 const std::filesystem::path& directory);

} // namespace sparselens
