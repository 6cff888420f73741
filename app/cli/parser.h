#pragma once

#include "app/cli/command.h"

namespace sparselens {

/// The parsed command line.
struct Invocation {
    std::unique_ptr<Command> command;         ///< Null for the window.
    std::vector<std::filesystem::path> files; ///< For the window.
    ArgumentPaths paths;
    bool json = false;
    std::optional<std::size_t> threads;
    std::string answer; ///< The help or version text, if only that was requested.
};

/// Throws UsageError.
Invocation parseCommandLine(int argc, char** argv);

} // namespace sparselens
