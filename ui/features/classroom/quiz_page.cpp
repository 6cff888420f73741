#include "ui/features/classroom/quiz_page.h"

#include "ui/plot/result_table_view.h"
#include "ui/shell/views/space_state.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QGridLayout>
#include <QPushButton>
#include <QSpinBox>

#include <fmt/format.h>

namespace sparselens {

constexpr std::size_t questionsOnEachSpace = 10;

QuizPage::QuizPage(Workbench& workbench)
    : EmptyState(new QWidget), workbench_(workbench), query_(workbench.getWorkspace().getJobs()), number_(new QSpinBox),
      prompt_(new ElidedLabel(TextRole::Title)), verdict_(new ElidedLabel), next_(new QPushButton(tr("Next Question"))),
      scores_(new ResultTableView(tr("Quiz scores"))), key_(new ResultTableView(tr("Answer key"))) {
    number_->setRange(1, 9999);
    number_->setPrefix(tr("Quiz "));
    number_->setAccessibleName(tr("Quiz number"));
    number_->setToolTip(tr("The same number gives the same questions"));
    auto* showKey = new QPushButton(tr("Answer Key"));
    showKey->setCheckable(true);
    QBoxLayout* top = makeRowLayout({{prompt_, 1}, number_, showKey});

    auto* quizWidget = new QWidget;
    auto* grid = new QGridLayout(quizWidget);
    grid->setContentsMargins({});
    QFont large = font();
    large.setPointSizeF(1.7 * large.pointSizeF());
    for (std::size_t index = 0; index < choices_.size(); ++index) {
        QPushButton* choice = choices_[index] = new QPushButton;
        choice->setObjectName(QString("choice-%1").arg(index));
        choice->setFont(large);
        choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
        grid->addWidget(choice, int(index / 3), int(index % 3));
        connect(choice, &QPushButton::clicked, this, [this, index] {
            if (picks_.size() == current_ && current_ < questions_.size())
                picks_.push_back(index);
            showQuestion();
            next_->setFocus();
        });
    }
    grid->addWidget(verdict_, 2, 0, 1, 2);
    grid->addWidget(next_, 2, 2);
    scores_->fitRows(2);
    key_->distributeWidth();
    key_->hide();
    makeColumnLayout({top, {quizWidget, 1}, {key_, 1}, scores_}, widget(0));

    connect(&workbench.getComparison(), &Comparison::changed, this, &QuizPage::prepare);
    connect(number_, &QSpinBox::valueChanged, this, &QuizPage::prepare);
    connect(showKey, &QPushButton::toggled, key_, &QWidget::setVisible);
    connect(showKey, &QPushButton::toggled, quizWidget, &QWidget::setHidden);
    connect(next_, &QPushButton::clicked, this, [this] {
        if (current_ + 1 == questions_.size())
            return number_->stepUp();
        ++current_;
        showQuestion();
    });
}

void QuizPage::showEvent(QShowEvent*) {
    prepare();
}

void QuizPage::prepare() {
    const SpaceLoader& dense = workbench_.getComparison().getDenseLoader();
    const SpaceLoader& sparse = workbench_.getComparison().getSparseLoader();
    if (!isVisible() || !showSpaceState(*this, workbench_, sparse) || !showSpaceState(*this, workbench_, dense))
        return;
    const std::tuple source{dense.getSpace(), sparse.getSpace(), number_->value()};
    if (std::exchange(source_, source) == source)
        return;
    query_.run(
        [source](const TaskContext& task) {
            const auto& [denseSpace, sparseSpace, number] = source;
            return createIntrusionQuiz(denseSpace->getVectors(), sparseSpace->getVectors(), questionsOnEachSpace,
                                       number, task);
        },
        [this](std::vector<QuizQuestion> questions) {
            questions_ = std::move(questions);
            picks_.clear();
            current_ = 0;
            showQuestion();
        },
        [this](const QString& message) {
            source_ = {};
            showMessage(tr("No quiz can be set"), formatSentence(message));
        });
}

void QuizPage::showQuestion() {
    showTables();
    const bool isAnswered = picks_.size() > current_;
    next_->setEnabled(isAnswered);
    next_->setText(current_ + 1 == questions_.size() ? tr("Next Quiz") : tr("Next Question"));
    verdict_->clear();
    for (QPushButton* choice : choices_)
        choice->setVisible(!questions_.empty());
    if (questions_.empty()) {
        prompt_->setText(tr("No dimension has five words and an intruder"));
        return;
    }
    const QuizQuestion& question = questions_[current_];
    prompt_->setText(tr("%1 of %2: which word does not belong?").arg(current_ + 1).arg(questions_.size()));
    for (std::size_t index = 0; index < choices_.size(); ++index) {
        const char* mark = !isAnswered ? "" : index == question.intruder ? "✓ " : index == picks_.back() ? "✗ " : "";
        choices_[index]->setText(mark + escapeCaption(toQString(question.words[index])));
    }
    if (isAnswered) {
        verdict_->setText(tr("%1 The others top %2 dimension %3.")
                              .arg(picks_.back() == question.intruder ? tr("Right.") : tr("Wrong."),
                                   question.isSparse ? tr("sparse") : tr("dense"),
                                   QString::number(question.dimension)));
    }
}

void QuizPage::showTables() {
    const auto getSpaceName = [](bool isSparse) { return std::string(isSparse ? "Sparse" : "Dense"); };
    ResultTable scores{"quiz-scores",
                       "Scores",
                       "Guessing gets 17% right.",
                       {{"Space"}, {"Asked", 0}, {"Right", 0}, {"Percent", 0, true}}};
    for (const bool isSparse : {false, true}) {
        double requested = 0;
        double right = 0;
        for (std::size_t i = 0; i < picks_.size(); ++i) {
            requested += questions_[i].isSparse == isSparse;
            right += questions_[i].isSparse == isSparse && picks_[i] == questions_[i].intruder;
        }
        scores.rows.push_back({getSpaceName(isSparse), Score{requested}, Score{right},
                               requested > 0 ? Cell(Score{100 * right / requested}) : Cell()});
    }
    scores_->setTable(std::move(scores));

    ResultTable key{"answer-key",
                    fmt::format("Answer key of quiz {}", number_->value()),
                    "",
                    {{"Question", 0}, {"Words"}, {"Intruder"}, {"Space"}, {"Dimension", 0}}};
    for (const QuizQuestion& question : questions_) {
        key.rows.push_back({Score{double(key.rows.size() + 1)}, fmt::format("{}", fmt::join(question.words, ", ")),
                            question.words[question.intruder], getSpaceName(question.isSparse),
                            Score{double(question.dimension)}});
    }
    key_->setTable(std::move(key));
}

} // namespace sparselens
