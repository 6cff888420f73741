#pragma once

#include "core/inspect/quiz.h"
#include "ui/shell/window/workbench.h"

class QLabel;
class QPushButton;
class QSpinBox;

namespace sparselens {

class ResultTableView;

/// Word intrusion: the class selects the intruder, not knowing whether the dimension is dense or sparse.
class QuizPage : public EmptyState {
    Q_OBJECT
public:
    explicit QuizPage(Workbench& workbench);

private:
    void showEvent(QShowEvent* event) override;
    void prepare();
    void showQuestion();
    void showTables();

    Workbench& workbench_;
    LatestTaskRunner query_;
    QSpinBox* number_;
    QLabel* prompt_;
    QLabel* verdict_;
    std::array<QPushButton*, 6> choices_{};
    QPushButton* next_;
    ResultTableView* scores_;
    ResultTableView* key_;
    std::tuple<SpacePtr, SpacePtr, int> source_;
    std::vector<QuizQuestion> questions_;
    std::vector<std::size_t> picks_; ///< For the questions that are answered.
    std::size_t current_ = 0;
};

} // namespace sparselens
