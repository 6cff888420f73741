#include "ui/features/classroom/rebuild_page.h"

#include "core/base/text.h"
#include "ui/features/classroom/lesson_word.h"
#include "ui/features/classroom/stepper.h"
#include "ui/plot/figure_view.h"
#include "ui/plot/result_table_view.h"
#include "ui/shell/views/space_state.h"
#include "ui/widgets/box_layout.h"

#include <QLabel>

namespace sparselens {
namespace {

/// More bars would be indistinguishable.
constexpr std::size_t maxVisibleColumns = 100;

Figure makePartialSumFigure(const WordReconstruction& rebuilt, const WordReconstruction::Stage& stage) {
    Bars target{"The dense vector", denseColour};
    Bars sum{"The sum so far", sparseColour};
    for (std::size_t j = 0; j < std::min(rebuilt.target.size(), maxVisibleColumns); ++j) {
        target.positions.push_back(double(j));
        target.lengths.push_back(rebuilt.target[j]);
        sum.lengths.push_back(stage.sum[j]);
    }
    sum.positions = target.positions;
    target.width = 0.9;
    sum.width = 0.45;
    const auto [lowest, highest] = std::ranges::minmax(target.lengths);
    return {"",
            {rebuilt.target.size() > maxVisibleColumns ? "The first dense dimensions" : "Dense dimension"},
            {.title = "Value", .from = 1.15 * std::min(lowest, 0.0), .to = 1.15 * std::max(highest, 0.0)},
            {target, sum}};
}

} // namespace

RebuildPage::RebuildPage(Workbench& workbench)
    : EmptyState(new QWidget), workbench_(workbench), query_(workbench.getWorkspace().getJobs()),
      word_(new LessonWord(workbench.getWorkspace().getSelection())),
      stages_(new ResultTableView(tr("Stages of the word"))), vector_(new FigureView(tr("Rebuilt vector"))) {
    stages_->distributeWidth();
    auto* row = new QHBoxLayout;
    stepper_ = new Stepper(tr("Dimensions added"), *row, 700);
    row->addWidget(new QLabel(tr("Word")));
    row->addWidget(word_);
    makeColumnLayout({row, {vector_, 1}, {stages_, 1}}, widget(0));
    setFocusProxy(word_);
    connect(&workbench.getComparison(), &Comparison::changed, this, &RebuildPage::rebuild);
    connect(word_, &QLineEdit::textChanged, this, &RebuildPage::rebuild);
    connect(stepper_, &QSlider::valueChanged, this, &RebuildPage::showStage);
}

void RebuildPage::showEvent(QShowEvent*) {
    rebuild();
}

void RebuildPage::rebuild() {
    const SpaceLoader& dense = workbench_.getComparison().getDenseLoader();
    const SpaceLoader& sparse = workbench_.getComparison().getSparseLoader();
    if (!isVisible() || !showSpaceState(*this, workbench_, sparse) || !showSpaceState(*this, workbench_, dense))
        return;
    const std::vector<ModelView>& views = sparse.getItem()->metadata->views;
    const auto view = std::ranges::find(views, dense.getItem()->metadata->contentHash, &ModelView::inputHash);
    if (view == views.end()) {
        showMessage(tr("These codes cannot rebuild those vectors"),
                    tr("Select a model that was fitted in this project."));
        return;
    }
    const std::string word = word_->resolveWord(sparse.getSpace()->getVectors().words());
    query_.run(
        [codes = sparse.getSpace(), vectors = dense.getSpace(), word,
         v = std::size_t(view - views.begin())](const TaskContext& task) {
            return reconstructWord(*codes->result->model, v, vectors->getVectors(), word, task);
        },
        [this, word, codes = sparse.getSpace()](std::optional<WordReconstruction> rebuilt) {
            rebuilt_ = std::move(rebuilt);
            codes_ = codes;
            const QSignalBlocker quiet(stepper_);
            stepper_->setMaximum(rebuilt_ ? std::max(1, int(rebuilt_->stages.size())) : 1);
            if (std::exchange(rebuiltWord_, word) != word)
                stepper_->setValue(1);
            showStage();
        });
}

void RebuildPage::showStage() {
    const Item* model = codes_ ? workbench_.getWorkspace().getItem(codes_->item) : nullptr;
    if (!model || !rebuilt_ || rebuilt_->stages.empty()) {
        vector_->setFigure({sanitizeUtf8(rebuiltWord_) + (rebuilt_ ? " has no dimension" : " is not in this model")});
        stages_->setTable({});
        return;
    }
    const auto added = std::span(rebuilt_->stages).first(std::size_t(stepper_->value()));
    Figure figure = makePartialSumFigure(*rebuilt_, added.back());
    figure.title = sanitizeUtf8(rebuiltWord_) + " from " + std::to_string(added.size()) + " of its " +
                   formatCount(rebuilt_->stages.size(), "dimension");
    vector_->setFigure(std::move(figure));
    ResultTable table{
        "rebuilt-word", "", "", {{"Dimension added"}, {"Nearest to the sum"}, {"Weight", 2}, {"Cosine", 2}}};
    for (const WordReconstruction::Stage& stage : added) {
        table.rows.push_back({getDimensionName(*model, *codes_, stage.dimension.index), stage.nearest,
                              Score{stage.dimension.value}, Score{stage.cosine}});
    }
    stages_->setTable(std::move(table));
    stages_->selectTableRow(added.size() - 1);
}

} // namespace sparselens
