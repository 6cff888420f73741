#pragma once

#include "ui/features/hypernyms/trained_ranker.h"
#include "ui/shell/window/workbench.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace sparselens {

class ResultTableView;

/// Ranks the hypernyms of the entered term, and explains the selected one.
class AnswersPanel : public QWidget {
    Q_OBJECT
public:
    explicit AnswersPanel(Workbench& workbench);

    void setRanker(TrainedRankerPtr ranker);

private:
    void takeTypedTerm();
    void ask();
    void showAnswers(HypernymAnswers answers, const Term& term);
    void explain(std::size_t row);
    void showInLattice();
    [[nodiscard]] HypernymQuery typedQuery() const;

    Workbench& workbench_;
    TrainedRankerPtr ranker_;
    QLineEdit* term_;
    QComboBox* type_;
    ResultTableView* answerView_;
    ResultTableView* reasonView_;
    QPushButton* lattice_;
    HypernymAnswers answers_;
    std::size_t selected_ = 0;
    std::vector<DimensionPair> reasons_;
    LatestTaskRunner answerQuery_;
    LatestTaskRunner reasonQuery_;
    LatestTaskRunner latticeQuery_;
};

} // namespace sparselens
