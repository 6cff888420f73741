#include "ui/features/classroom/live_fit.h"

#include "core/base/index_lists.h"
#include "core/eval/diagnostics/reconstruction.h"
#include "core/factor/fit.h"
#include "core/steps/common/model_inputs.h"
#include "core/steps/fit/fit_step.h"

#include <numeric>

namespace sparselens {
namespace {

constexpr std::size_t liveDimensions = 200;
constexpr double liveTolerance = 0.005;

LiveModel fitLive(EmbeddingPtr vectors, const FitOptions& options, const Model* warmStart, const TaskContext& task) {
    QElapsedTimer timer;
    timer.start();
    if (vectors->getRowCount() > LiveFit::maxWords)
        vectors =
            std::make_shared<const Embedding>(vectors->selectRows(makeIndexRange<std::size_t>(LiveFit::maxWords)));
    const FitView view{vectors, "the vectors"};
    Model model = fit({&view, 1}, options, task, {.warmStart = warmStart, .sortsDimensions = !warmStart}).model;
    const double unexplained = computeResiduals(model, {&vectors, 1}, task).overall;
    auto space =
        std::make_shared<const Space>(0, std::make_shared<const Result>(makeModelResult(std::move(model), {})));
    return {std::move(space), unexplained, 1e-3 * double(timer.elapsed())};
}

} // namespace

void LiveFit::setVectors(EmbeddingPtr vectors) {
    query_.cancel();
    vectors_ = std::move(vectors);
    last_.reset();
    waiting_.reset();
    isBusy_ = false;
}

void LiveFit::request(double lambda, std::size_t iterations, bool isWarm) {
    FitOptions options;
    options.dimensions = std::clamp<std::size_t>(vectors_->getRowCount() / 4, 1, liveDimensions);
    options.lambda = lambda;
    options.tolerance = liveTolerance;
    options.maxIterations = iterations;
    waiting_ = {options, isWarm};
    if (!isBusy_)
        startWaiting();
}

void LiveFit::startWaiting() {
    const std::optional<Request> next = std::exchange(waiting_, std::nullopt);
    isBusy_ = next.has_value();
    if (!next)
        return;
    query_.run([vectors = vectors_, options = next->options, start = next->isWarm ? last_ : nullptr](
                   const TaskContext& task) { return fitLive(vectors, options, start.get(), task); },
               [this](const LiveModel& live) {
                   last_ = live.space->result->model;
                   startWaiting();
                   emit fitted(live);
               },
               [this](const QString& message) {
                   startWaiting();
                   emit failed(message);
               });
}

} // namespace sparselens
