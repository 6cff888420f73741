#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

namespace sparselens {

/// One point of a fit's learning curve.
struct TracePoint {
    double passes = 0;    ///< Rows coded so far, over the number of words.
    double objective = 0; ///< Per word. Estimated from a batch, except for the last point of a fit.
    double sparsity = 0;  ///< The fraction of codes that are zero.
    double lambda = 0;

    bool operator==(const TracePoint&) const = default;
};

class Embedding;

struct Progress {
    std::string stage;               ///< E.g. "Reading" or "Fitting".
    std::optional<double> fraction;  ///< Of this stage, from 0 to 1, if it can be known.
    std::optional<TracePoint> point; ///< Set by fits.
    /// A running fit's approximate codes of some of its rows. Set only if previews are requested.
    std::shared_ptr<const Embedding> preview = {};
};

/// Unwinds cancelled work. Not an error: the caller that started the work converts it to a status.
struct Cancelled {};

/// Cancellation and progress reporting for a long-running task. The default does neither.
struct TaskContext {
    std::stop_token stop;
    std::function<void(const Progress&)> onProgress; ///< Called from a worker thread; calls are serialized.

    void throwIfCancelled() const {
        if (stop.stop_requested())
            throw Cancelled{};
    }

    /// Also throws Cancelled, so a loop that reports needs no check of its own.
    void report(const std::string& stage, std::optional<double> fraction, std::optional<TracePoint> point = {}) const {
        throwIfCancelled();
        if (onProgress)
            onProgress({stage, fraction, point});
    }
};

} // namespace sparselens
