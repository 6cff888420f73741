#include "ui/features/classroom/live_pages.h"

#include "core/base/text.h"
#include "core/figure/model_figures.h"
#include "ui/features/classroom/lesson_word.h"
#include "ui/features/classroom/live_fit.h"
#include "ui/features/classroom/stepper.h"
#include "ui/plot/figure_view.h"
#include "ui/plot/result_table_view.h"
#include "ui/shell/views/space_state.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QGridLayout>

#include <cmath>

namespace sparselens {
namespace {

constexpr double lessonLambda = 0.1;

/// A row of controls above a live model's dimensions, a curve, and one word's code.
class LivePage : public EmptyState {
protected:
    explicit LivePage(Workbench& workbench)
        : EmptyState(new QWidget), fit_(workbench.getWorkspace().getJobs()), controls_(new QHBoxLayout),
          curve_(new FigureView(tr("Course of the fit"))), workbench_(workbench),
          summary_(new ElidedLabel(TextRole::Heading)), word_(new LessonWord(workbench.getWorkspace().getSelection())),
          dimensions_(new ResultTableView(tr("Live dimensions"))), bars_(new FigureView(tr("Live word"))) {
        dimensions_->distributeWidth();
        summary_->setObjectName("live-summary");
        QBoxLayout* line = makeRowLayout({{summary_, 1}, new QLabel(tr("Word")), word_});
        auto* grid = new QGridLayout(widget(0));
        grid->addLayout(controls_, 0, 0, 1, 2);
        grid->addLayout(line, 1, 0, 1, 2);
        grid->addWidget(dimensions_, 2, 0, 2, 1);
        grid->addWidget(curve_, 2, 1);
        grid->addWidget(bars_, 3, 1);
        grid->setColumnStretch(0, 1);
        grid->setColumnStretch(1, 1);
        grid->setRowStretch(2, 2);
        grid->setRowStretch(3, 3);

        connect(&workbench.getComparison(), &Comparison::changed, this, [this] { takeVectors(); });
        connect(&fit_, &LiveFit::fitted, this, [this](const LiveModel& live) { showModel(live); });
        connect(&fit_, &LiveFit::failed, summary_, &QLabel::setText);
        connect(word_, &QLineEdit::textChanged, this, [this] { showWord(); });
    }

    /// Called when the vectors change.
    virtual void restart() = 0;
    /// Updates the curve, and returns the start of the summary.
    virtual QString record(const LiveModel& live) = 0;

    LiveFit fit_;
    QBoxLayout* controls_;
    FigureView* curve_;

private:
    void showEvent(QShowEvent*) override { takeVectors(); }

    void takeVectors() {
        const SpaceLoader& dense = workbench_.getComparison().getDenseLoader();
        if (!isVisible() || !showSpaceState(*this, workbench_, dense) ||
            std::exchange(source_, dense.getSpace()) == dense.getSpace())
            return;
        fit_.setVectors(source_->result->vectors);
        restart();
    }

    void showModel(const LiveModel& live) {
        live_ = live.space;
        const SparseMatrix& codes = *live_->getVectors().getSparse();
        summary_->setText(tr("%1: %2% zeros, %3 active dimensions per row, %4% unexplained")
                              .arg(record(live))
                              .arg(100 * codes.computeSparsity(), 0, 'f', 1)
                              .arg(double(codes.values.size()) / double(codes.getRowCount()), 0, 'f', 1)
                              .arg(100 * live.unexplained, 0, 'f', 0));
        ResultTable table{"live-dimensions",
                          "",
                          tr("Fitted to %1 in %2 ms, for this lesson only.")
                              .arg(toQString(formatCount(codes.getRowCount(), "word")))
                              .arg(qRound(1000 * live.seconds))
                              .toStdString(),
                          {{"#", 0}, {"Top words"}, {"Words", 0}}};
        for (std::size_t j = 0; j < codes.width; ++j)
            table.rows.push_back(
                {Score{double(j)}, getDimensionName({}, *live_, j, 5), Score{double(live_->active[j])}});
        dimensions_->setTable(std::move(table));
        showWord();
    }

    void showWord() {
        if (!live_)
            return;
        const std::string word = word_->resolveWord(live_->getVectors().words());
        const std::optional<std::size_t> row = live_->getVectors().words().find(word);
        const Ranking active = row ? listWordDimensions(live_->getVectors(), *row) : Ranking();
        std::vector<std::string> names;
        for (const Scored& dimension : active)
            names.push_back(getDimensionName({}, *live_, dimension.index, 3));
        Figure figure = active.empty() ? Figure() : makeWordFigure(active, names, sparseColour);
        for (Category& category : figure.y.categories)
            category.link = {};
        figure.title = sanitizeUtf8(word) +
                       (row ? " has " + formatCount(active.size(), "dimension") : " is not among these words");
        bars_->setFigure(std::move(figure));
    }

    Workbench& workbench_;
    QLabel* summary_;
    LessonWord* word_;
    ResultTableView* dimensions_;
    FigureView* bars_;
    SpacePtr source_;
    SpacePtr live_;
};

class LambdaPage final : public LivePage {
public:
    explicit LambdaPage(Workbench& workbench) : LivePage(workbench), slider_(new QSlider(Qt::Horizontal)) {
        slider_->setAccessibleName(tr("Lambda"));
        slider_->setRange(-34, -4);
        slider_->setPageStep(3);
        slider_->setValue(qRound(stepsPerDecade * std::log10(lessonLambda)));
        controls_->addWidget(new QLabel(tr("Faithful")));
        controls_->addWidget(slider_, 1);
        controls_->addWidget(new QLabel(tr("Sparse")));
        setFocusProxy(slider_);
        connect(slider_, &QSlider::valueChanged, this, [this] { refit(); });
    }

private:
    static constexpr double stepsPerDecade = 20;

    void refit() { fit_.request(std::pow(10, slider_->value() / stepsPerDecade), FitOptions().maxIterations, true); }

    void restart() override {
        visited_.clear();
        refit();
    }

    QString record(const LiveModel& live) override {
        const Point here{100 * live.model().codes->getSparse()->computeSparsity(), 100 * live.unexplained};
        visited_[live.model().getLambda()] = here;
        Curve path;
        for (const auto& [lambda, point] : visited_) {
            path.x.push_back(point.x);
            path.y.push_back(point.y);
        }
        curve_->setFigure({"The price of sparsity",
                           {.title = "Zeros, %", .from = std::min(70.0, path.x.front()), .to = 100},
                           {.title = "Unexplained, %", .from = 0, .to = 100},
                           {path, Guides{.segments = {{here.x, 0, here.x, here.y}, {0, here.y, here.x, here.y}}}}});
        return tr("λ %1").arg(live.model().getLambda(), 0, 'g', 2);
    }

    QSlider* slider_;
    std::map<double, Point> visited_;
};

class IterationsPage final : public LivePage {
public:
    explicit IterationsPage(Workbench& workbench)
        : LivePage(workbench), stepper_(new Stepper(tr("Iteration"), *controls_, 350)) {
        setFocusProxy(stepper_);
        // A fit is deterministic for a seed, so a truncated fit equals the full one at that iteration.
        connect(stepper_, &QSlider::valueChanged, this, [this](int last) { fit_.request(lessonLambda, last, false); });
    }

private:
    void restart() override {
        whole_.clear();
        fit_.request(lessonLambda, FitOptions().maxIterations, false);
    }

    QString record(const LiveModel& live) override {
        const std::vector<TracePoint>& trace = live.model().trace;
        if (whole_.empty()) {
            whole_ = trace;
            const QSignalBlocker quiet(stepper_);
            stepper_->setMaximum(int(trace.size()) - 1);
            stepper_->setValue(1);
            fit_.request(lessonLambda, 1, false);
        }
        const auto objectives = std::ranges::minmax(whole_, {}, &TracePoint::objective);
        Curve path;
        for (const TracePoint& point : std::span(trace).first(trace.size() - 1)) {
            path.x.push_back(double(path.x.size() + 1));
            path.y.push_back(point.objective);
        }
        curve_->setFigure(
            {"The objective of each batch",
             {.title = "Iteration", .from = 0, .to = double(whole_.size())},
             {.title = "Objective", .from = 0.98 * objectives.min.objective, .to = 1.02 * objectives.max.objective},
             {path, Scatter{.colour = denseColour, .points = {{path.x.back(), path.y.back()}}}}});
        return tr("Iteration %1 of %2").arg(path.x.size()).arg(stepper_->maximum());
    }

    Stepper* stepper_;
    std::vector<TracePoint> whole_;
};

} // namespace

QWidget* makeLambdaPage(Workbench& workbench) {
    return new LambdaPage(workbench);
}

QWidget* makeIterationsPage(Workbench& workbench) {
    return new IterationsPage(workbench);
}

} // namespace sparselens
