#pragma once

#include "core/base/child_process.h"
#include "core/io/tables/arrow_protocol.h"

#include <functional>

namespace sparselens {

/// A running sparselens-arrow: the one that $SPARSELENS_ARROW names, or else the one installed with this program.
class ArrowHelper {
public:
    /// `file` is for messages. Throws Error, saying what to install, if there is no helper.
    ArrowHelper(std::string file, std::vector<std::string> arguments);

    /// The type of the next message, whose parts the caller then reads. Throws Error for a Failure.
    ArrowMessage receiveMessage();

    using Channel = ArrowChannel<std::function<void(std::span<char>)>>;
    Channel reader;
    Channel writer;

private:
    std::string file_;
    ChildProcess process_;
};

bool isArrowHelperInstalled();

} // namespace sparselens
