#pragma once

#include "ui/features/hypernyms/trained_ranker.h"
#include "ui/shell/window/workbench.h"

class QComboBox;
class QPushButton;
class QTabWidget;

namespace sparselens {

class AnswersPanel;
class FigureView;
class ResultChoice;
class ResultTableView;

/// Whether the item is a trained ranker or a finished ablation.
bool isHypernymResult(const Item& item);

/// A ranker's scores, its answers and its strongest pairs of dimensions.
class HypernymTab : public EmptyState {
    Q_OBJECT
public:
    explicit HypernymTab(Workbench& workbench);

private:
    void refresh();
    void load(const Item& item);
    void showPairs();
    void ablate();
    void savePredictions();

    Workbench& workbench_;
    Workspace& workspace_;
    ResultChoice* choice_;
    QPushButton* ablate_;
    QPushButton* save_;
    ResultTableView* scores_;
    QTabWidget* pages_;
    AnswersPanel* answers_;
    FigureView* pairs_;
    QComboBox* pairsType_;
    EmptyState* details_;
    ItemId visible_ = 0;
    TrainedRankerPtr ranker_;
    LatestTaskRunner rankerQuery_;
    LatestTaskRunner pairsQuery_;
};

} // namespace sparselens
