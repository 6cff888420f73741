#pragma once

#include "core/base/task_context.h"

#include <chrono>
#include <cstdio>
#include <string_view>

namespace sparselens {

/// Writes text that may come from input files, with terminal control characters removed.
void print(std::FILE* stream, std::string_view text);

/// One line on standard error, if that is a terminal. Short tasks print nothing.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    void show(const Progress& progress);
    void clear();

private:
    bool isTerminal_;
    bool isVisible_ = false;
    std::chrono::steady_clock::time_point nextDrawing_;
};

/// Makes SIGINT and SIGTERM request a stop, so that the stack unwinds and temporary files are removed. A process that
/// has not stopped after three seconds is terminated.
std::stop_token installStopSignalHandler();

} // namespace sparselens
