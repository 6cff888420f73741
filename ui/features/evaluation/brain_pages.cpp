#include "core/steps/brain/brain_step.h"
#include "ui/features/evaluation/result_page.h"
#include "ui/plot/heatmap_view.h"
#include "ui/plot/result_table_view.h"
#include "ui/widgets/text.h"

#include <QComboBox>

namespace sparselens {
namespace {

class ParticipantsPage final : public ResultPage {
public:
    ParticipantsPage(Workspace& workspace, const EvaluationPtr& evaluation) : ResultPage(workspace, evaluation) {
        group_ = addChoice(tr("Group"), listNames(report_.groups), [this] { showGroup(); });
        QStringList measures;
        for (const char* title : rsaMeasureTitles)
            measures.append(tr("RSA, %1").arg(title));
        measure_ = addChoice(tr("Measure"), measures << tr("2 vs. 2"), [this] { showGroup(); });
        setParts({{bars_, 1}, {table_, 1}}, Qt::Vertical);
        showGroup();
    }

private:
    void showGroup() {
        const auto group = std::size_t(group_->currentIndex());
        const auto measure = std::size_t(measure_->currentIndex());
        bars_->setFigure(makeParticipantsFigure(
            report_, group, measure < rsaMeasureTitles.size() ? std::optional(RsaMeasure(measure)) : std::nullopt));
        ResultTable table = *std::ranges::find(evaluation_->report.tables, participantsTableId, &ResultTable::id);
        // The last group contains all participants.
        if (group + 1 < report_.groups.size())
            std::erase_if(table.rows, [this](const auto& row) {
                return toQString(std::get<std::string>(row.front())) != group_->currentText();
            });
        table_->setTable(std::move(table));
    }

    const BrainReport report_ = getReport<BrainReport>();
    QComboBox* group_;
    QComboBox* measure_;
    FigureView* bars_ = new FigureView(tr("Participants"));
    ResultTableView* table_ = new ResultTableView(tr("Each participant"));
};

} // namespace

QWidget* makeParticipantsPage(Workspace& workspace, const EvaluationPtr& evaluation) {
    return new ParticipantsPage(workspace, evaluation);
}

QWidget* makeSecondLevelPage(Workspace&, const EvaluationPtr& evaluation) {
    auto* view = new HeatmapView(QObject::tr("Second level"));
    view->setFigure(makeSecondLevelFigure(evaluation->result->report.get<BrainReport>()));
    return view;
}

} // namespace sparselens
