#pragma once

#include "core/io/output_guard.h"

#include <filesystem>
#include <string>

namespace sparselens {

/// A project's storage location.
struct ProjectStorage {
    std::filesystem::path file; ///< Empty while it is only in memory.
    bool untitled = true;
    bool shared = false; ///< Whether another window or process has it open.
    /// Why the project was moved from its file, as the start of a sentence; empty if it was not.
    std::string errorMessage;
};

} // namespace sparselens
