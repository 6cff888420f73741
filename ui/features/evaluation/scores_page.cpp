#include "ui/features/evaluation/result_page.h"

#include "ui/plot/figure_view.h"
#include "ui/plot/result_table_view.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace sparselens {

QWidget* makeScoresPage(const Evaluation& evaluation, std::span<const ResultTable> tables) {
    constexpr int maxRows = 16;
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(0, 8, 6, 0);
    layout->setSpacing(10);
    auto* figure = new FigureView(toQString(tables.front().title));
    figure->setObjectName("scores-figure");
    figure->setMinimumHeight(16 * figure->fontMetrics().height());
    figure->setFigure(evaluation.report.figures.front().figure);
    layout->addWidget(figure, 1);
    for (const ResultTable& table : tables) {
        auto* view = new ResultTableView(toQString(table.title));
        view->setTable(table);
        view->fitRows(maxRows);
        layout->addWidget(view);
    }
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(content);
    content->setAutoFillBackground(false);
    scroller->viewport()->setAutoFillBackground(false);
    return scroller;
}

} // namespace sparselens
