#pragma once

#include "app/cli/command.h"

namespace sparselens {

/// Where a command writes a MODEL.
class ModelOutput {
public:
    void declare(Arguments& arguments);
    /// Throws Error if the directory cannot be used. Call it before long work.
    void check(Session& session) const;
    /// A sibling of the output directory.
    [[nodiscard]] std::filesystem::path getCheckpointFile() const;
    /// Writes the result's model with the step's settings.
    CommandOutput write(const Step& step, const Result& result, Session& session) const;

private:
    std::filesystem::path directory_;
};

} // namespace sparselens
