#pragma once

#include "core/factor/options.h"
#include "ui/shell/workspace/space.h"

namespace sparselens {

/// A small model that is displayed but not stored.
struct LiveModel {
    SpacePtr space;
    double unexplained = 0; ///< The fraction of the vectors' squared norm that the codes do not reconstruct.
    double seconds = 0;

    [[nodiscard]] const Model& model() const { return *space->result->model; }
};

/// Refits the first few thousand words of some vectors at interactive speed. A running fit completes, and only the
/// latest request is queued, so that dragging a slider displays a sequence of models.
class LiveFit : public QObject {
    Q_OBJECT
public:
    static constexpr std::size_t maxWords = 6000;

    explicit LiveFit(JobRunner& jobs) : query_(jobs) {}

    void setVectors(EmbeddingPtr vectors);
    /// With `isWarm` it starts from the last model, whose dimensions then keep their indices.
    void request(double lambda, std::size_t iterations, bool isWarm);

signals:
    void fitted(const sparselens::LiveModel& model);
    void failed(const QString& message);

private:
    struct Request {
        FitOptions options;
        bool isWarm;
    };

    void startWaiting();

    LatestTaskRunner query_;
    EmbeddingPtr vectors_;
    ModelPtr last_;
    std::optional<Request> waiting_;
    bool isBusy_ = false;
};

} // namespace sparselens
