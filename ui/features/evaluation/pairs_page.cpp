#include "core/steps/similarity/pair_errors.h"
#include "core/steps/similarity/similarity_step.h"
#include "ui/features/evaluation/result_page.h"
#include "ui/plot/figure_view.h"
#include "ui/plot/result_table_view.h"

#include <QComboBox>

namespace sparselens {
namespace {

class PairsPage final : public ResultPage {
public:
    PairsPage(Workspace& workspace, const EvaluationPtr& evaluation) : ResultPage(workspace, evaluation) {
        dataset_ = addChoice(tr("Data set"), listNames(getReport<SimilarityReport>().datasets), [this] { load(); });
        model_ = addModelChoice([this] { load(); });
        setParts({{scatter_, 11}, {pairs_, 9}});
        connect(scatter_, &FigureView::linkActivated, this, &PairsPage::follow);
        connect(pairs_, &ResultTableView::rowSelected, this, [this](std::size_t row) {
            scatter_->setFigure(errors_->makeFigure(row));
            workspace_.getSelection().setWords(errors_->getWords(row));
        });
        connect(pairs_, &ResultTableView::rowActivated, this,
                [this](std::size_t row) { follow({.word = errors_->getWords(row).front()}); });
        load();
    }

private:
    void load() {
        query_.run(
            [result = evaluation_->result, dataset = dataset_->currentIndex(),
             model = model_->currentIndex()](const TaskContext&) {
                PairErrors errors(*result, dataset, model);
                return std::tuple(errors.makeTable(), errors.makeFigure(), errors);
            },
            [this](std::tuple<ResultTable, Figure, PairErrors> loaded) {
                errors_ = std::move(std::get<PairErrors>(loaded));
                pairs_->setTable(std::move(std::get<ResultTable>(loaded)));
                scatter_->setFigure(std::move(std::get<Figure>(loaded)));
            });
    }

    QComboBox* dataset_;
    QComboBox* model_;
    FigureView* scatter_ = new FigureView(tr("Cosines against ratings"));
    ResultTableView* pairs_ = new ResultTableView(tr("Pairs"));
    std::optional<PairErrors> errors_;
    LatestTaskRunner query_{workspace_.getJobs()};
};

} // namespace

QWidget* makePairsPage(Workspace& workspace, const EvaluationPtr& evaluation) {
    return new PairsPage(workspace, evaluation);
}

} // namespace sparselens
