#pragma once

#include "core/inspect/rebuild.h"
#include "ui/shell/window/workbench.h"

namespace sparselens {

class FigureView;
class LessonWord;
class ResultTableView;
class Stepper;

/// Reconstructs a word of the current model, one dimension at a time.
class RebuildPage : public EmptyState {
    Q_OBJECT
public:
    explicit RebuildPage(Workbench& workbench);

private:
    void showEvent(QShowEvent* event) override;
    void rebuild();
    void showStage();

    Workbench& workbench_;
    LatestTaskRunner query_;
    LessonWord* word_;
    Stepper* stepper_ = nullptr;
    ResultTableView* stages_;
    FigureView* vector_;
    std::string rebuiltWord_;
    std::optional<WordReconstruction> rebuilt_;
    SpacePtr codes_; ///< The source of rebuilt_.
};

} // namespace sparselens
