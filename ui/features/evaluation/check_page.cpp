#include "ui/features/evaluation/result_page.h"
#include "ui/plot/figure_view.h"
#include "ui/plot/result_table_view.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QComboBox>

namespace sparselens {
namespace {

/// The default page: a summary above a figure and the longer tables. A sweep has only its figure and one table.
class CheckPage final : public ResultPage {
public:
    CheckPage(Workspace& workspace, const EvaluationPtr& evaluation) : ResultPage(workspace, evaluation) {
        const Report& whole = evaluation->report;
        if (whole.figures.empty()) {
            setParts({{makeTableChooser(0), 1}});
            return;
        }
        auto* figure = new FigureView(toQString(whole.tables.front().title));
        figure->setFigure(whole.figures.front().figure);
        connect(figure, &FigureView::linkActivated, this, &CheckPage::follow);
        if (!whole.tables.front().links.empty()) {
            QLabel* hint =
                makePlainLabel(tr("Click a point, or double-click a row, to open its model."), TextRole::Muted);
            addRow(hint);
            setParts({{figure, 5}, {makeLinkedView(tr("Points"), whole.tables.front()), 2}}, Qt::Vertical);
            return;
        }
        ResultTableView* summary = makeLinkedView(tr("Summary"), whole.tables.front());
        summary->fitRows(8);
        addRow(summary);
        if (whole.tables.size() == 1)
            setParts({{figure, 1}});
        else
            setParts({{figure, 6}, {makeTableChooser(1), 5}});
    }

private:
    ResultTableView* makeLinkedView(const QString& name, const ResultTable& table) {
        auto* view = new ResultTableView(name);
        view->setTable(table);
        connect(view, &ResultTableView::rowActivated, this, [this, view](std::size_t row) {
            if (row < view->getTable().links.size())
                follow(view->getTable().links[row]);
        });
        return view;
    }

    QWidget* makeTableChooser(std::size_t firstIndex) {
        const std::span<const ResultTable> tables = std::span(evaluation_->report.tables).subspan(firstIndex);
        auto* details = new QWidget;
        auto* choice = new QComboBox(details);
        choice->setAccessibleName(tr("Table"));
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        for (const ResultTable& table : tables)
            choice->addItem(toQString(table.title));
        choice->setHidden(tables.size() == 1);
        ResultTableView* view = makeLinkedView(tr("Details"), {});
        view->distributeWidth();
        view->setTable(tables.front());
        connect(choice, &QComboBox::currentIndexChanged, view,
                [=](int index) { view->setTable(tables[std::size_t(index)]); });
        makeColumnLayout({choice, {view, 1}}, details, Margins::None);
        return details;
    }
};

} // namespace

QWidget* makeCheckPage(Workspace& workspace, const EvaluationPtr& evaluation) {
    return new CheckPage(workspace, evaluation);
}

} // namespace sparselens
