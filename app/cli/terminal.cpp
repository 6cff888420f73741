#include "app/cli/terminal.h"

#include "core/base/system.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

namespace sparselens {

using namespace std::chrono_literals;

void print(std::FILE* stream, std::string_view text) {
    const std::string sanitized = sanitizeForDisplay(text, DisplayTarget::Terminal);
    std::fwrite(sanitized.data(), 1, sanitized.size(), stream);
}

ProgressBar::ProgressBar()
    : isTerminal_(getTerminalWidth().has_value()), nextDrawing_(std::chrono::steady_clock::now() + 150ms) {}

void ProgressBar::show(const Progress& progress) {
    if (!isTerminal_ || std::chrono::steady_clock::now() < nextDrawing_)
        return;
    nextDrawing_ = std::chrono::steady_clock::now() + 80ms;
    std::string line = sanitizeForDisplay(progress.stage, DisplayTarget::TerminalLine);
    if (progress.fraction) {
        constexpr int cells = 24;
        const double done = std::clamp(*progress.fraction, 0.0, 1.0);
        line += fmt::format(" [{:<{}}] {:3.0f}%", std::string(std::size_t(done * cells), '#'), cells, 100 * done);
    }
    if (progress.point)
        line += fmt::format("  objective {:.5f}  sparsity {:.3f}", progress.point->objective, progress.point->sparsity);
    // A wrapped line could not be overwritten.
    std::size_t length = std::min(line.size(), getTerminalWidth().value_or(line.size()) - 1);
    // Truncate at the start of a UTF-8 sequence.
    while (length > 0 && (line[length] & 0xc0) == 0x80)
        --length;
    line.resize(length);
    std::fputs(('\r' + line + "\33[K").c_str(), stderr);
    isVisible_ = true;
}

void ProgressBar::clear() {
    if (std::exchange(isVisible_, false))
        std::fputs("\r\33[K", stderr);
}

std::stop_token installStopSignalHandler() {
    const std::stop_source source;
    installInterruptHandler([stop = source]() mutable {
        // A process that does not poll the stop token is terminated. Outputs are atomic, so none is left partly
        // written.
        constexpr auto stopTimeout = 3s;
        stop.request_stop();
        std::this_thread::sleep_for(stopTimeout);
        std::_Exit(130);
    });
    return source.get_token();
}

} // namespace sparselens
