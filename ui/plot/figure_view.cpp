#include "ui/plot/figure_view.h"

#include "ui/plot/export_handler.h"
#include "ui/theme/icons.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/text.h"

#include <QScrollBar>
#include <QToolButton>
#include <QToolTip>
#include <qcustomplot.h>

#include <ranges>

namespace sparselens {
namespace {

bool hasTarget(const Link& link) {
    return link.word || link.dimension || link.opensModel;
}

} // namespace

FigureView::FigureView(const QString& accessibleName)
    : plot_(new QCustomPlot), scrollBar_(new QScrollBar), exportButton_(new QToolButton(plot_)) {
    setAccessibleName(accessibleName);
    setFrameShape(QFrame::StyledPanel);
    setMinimumSize(110, 80);
    QBoxLayout* layout = makeRowLayout({{plot_, 1}, scrollBar_}, this, Margins::None);
    layout->setSpacing(0);
    scrollBar_->hide();
    plot_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    plot_->setFocusPolicy(Qt::NoFocus);
    // Otherwise each plot repaints the window by itself.
    plot_->setPlottingHint(QCP::phImmediateRefresh, false);
    plot_->installEventFilter(this);
    connect(scrollBar_, &QScrollBar::valueChanged, this, &FigureView::redraw);
    addExportActions();
}

void FigureView::addExportActions() {
    QAction* save = addAction(loadIcon("export"), tr("&Export Figure…"), QKeySequence("Ctrl+Shift+E"), this,
                              [this] { getExportHandler(*this).promptExport(figure_, accessibleName()); });
    addAction(tr("&Copy Figure"), QKeySequence::Copy, this, [this] {
        getExportHandler(*this).copy(figure_, getExportHandler(*this).getPageSettings(accessibleName()));
    });
    for (QAction* action : actions()) {
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        action->setEnabled(false);
    }
    setContextMenuPolicy(Qt::ActionsContextMenu);
    exportButton_->setDefaultAction(save);
    exportButton_->setAccessibleName(tr("Export %1").arg(accessibleName()));
    exportButton_->setAutoRaise(true);
    exportButton_->setIconSize({14, 14});
    exportButton_->setFixedSize(22, 22);
    exportButton_->setCursor(Qt::ArrowCursor);
}

void FigureView::setFigure(Figure figure) {
    // The plot refers to the figure that is being replaced.
    plot_->clearItems();
    drawing_ = {};
    figure_ = std::move(figure);
    markedRow_ = -1;
    spot_.reset();
    const bool isEmpty = getPanels(figure_).front().layers.empty();
    for (QAction* action : actions())
        action->setEnabled(!isEmpty);
    setFocusPolicy(isEmpty ? Qt::NoFocus : Qt::StrongFocus);
    const QSignalBlocker blocker(scrollBar_);
    scrollBar_->setValue(0);
    redraw();
}

int FigureView::getRowCount() const {
    const Heatmap* heatmap = figure_.layers.empty() ? nullptr : std::get_if<Heatmap>(figure_.layers.data());
    return heatmap && heatmap->square ? 0 : int(figure_.y.categories.size());
}

Link FigureView::getRowLink(int row) const {
    return row >= 0 && row < getRowCount() ? figure_.y.categories[std::size_t(row)].link : Link();
}

QPoint FigureView::getPosition(std::size_t panel, double x, double y) const {
    return plot_->mapTo(this, drawing_.panels.at(panel)->getPixel(x, y).toPoint());
}

QPoint FigureView::getRowCenter(std::size_t row) const {
    return {plot_->width() / 2, getPosition(0, 0, double(row)).y()};
}

void FigureView::redraw() {
    layOut();
    if (isVisible())
        plot_->replot(QCustomPlot::rpQueuedReplot);
}

void FigureView::layOut() {
    if (!isVisible())
        return;
    plot_->setBufferDevicePixelRatio(devicePixelRatioF());
    FigureStyle style = FigureStyle::onScreen(palette(), font());
    style.resolution = devicePixelRatioF();
    const auto draw = [&] {
        drawing_ = drawFigure(*plot_, figure_, style, plot_->size().expandedTo({1, 1}), exportButton_->width());
    };
    if (getRowCount() == 0) {
        draw();
    } else {
        // Only the screen limits the row count: the figure keeps its own bounds for export.
        const auto bounds = std::pair(figure_.y.from, figure_.y.to);
        figure_.y.from = scrollBar_->value() - 0.5;
        figure_.y.to = *figure_.y.from + std::min(getRowCount(), plot_->height() / style.getLineHeight());
        draw();
        visibleRows_ = std::max(1, drawing_.panels.front()->getArea().height() / (style.getLineHeight() + 2));
        // A few rows are not stretched to the full height.
        figure_.y.from = std::clamp(getRowCount() - visibleRows_, 0, scrollBar_->value()) - 0.5;
        figure_.y.to = *figure_.y.from + std::clamp(getRowCount(), (visibleRows_ + 1) / 2, visibleRows_);
        draw();
        std::tie(figure_.y.from, figure_.y.to) = bounds;
    }
    plot_->setCurrentLayer("overlay");
    drawing_.panels.front()->paint([this](QPainter& painter) { paintMarks(painter); }, false);
    plot_->setCurrentLayer("main");
    exportButton_->move(plot_->width() - exportButton_->width() - 1, 1);

    const QSignalBlocker blocker(scrollBar_);
    scrollBar_->setRange(0, std::max(0, getRowCount() - visibleRows_));
    scrollBar_->setPageStep(visibleRows_);
    scrollBar_->setVisible(scrollBar_->maximum() > 0);
}

void FigureView::paintMarks(QPainter& painter) const {
    QColor highlight = palette().color(QPalette::Active, QPalette::Highlight);
    if (spot_ && !spot_->area.isNull()) {
        painter.setPen(QPen(highlight, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(spot_->area);
    }
    const PlotPanel& panel = *drawing_.panels.front();
    if (markedRow_ >= 0 && panel.y->range().contains(markedRow_)) {
        highlight.setAlpha(50);
        painter.fillRect(QRectF(QPointF(0, panel.y->coordToPixel(markedRow_ - 0.5)),
                                QPointF(plot_->width(), panel.y->coordToPixel(markedRow_ + 0.5))),
                         highlight);
    }
}

void FigureView::redrawMarks() {
    if (!drawing_.panels.empty())
        plot_->layer("overlay")->replot();
}

const PlotPanel* FigureView::findPanelAt(QPointF position) const {
    const auto found = std::ranges::find_if(
        drawing_.panels, [&](const auto& panel) { return QRectF(panel->getArea()).contains(position); });
    return found == drawing_.panels.end() ? nullptr : found->get();
}

std::optional<Spot> FigureView::findSpotAt(QPointF position) const {
    if (const PlotPanel* panel = findPanelAt(position)) {
        for (const auto& probe : std::views::reverse(panel->probes)) {
            if (std::optional<Spot> spot = probe(position))
                return spot;
        }
    }
    return {};
}

void FigureView::hover(QPointF position) {
    if (drawing_.panels.empty())
        return;
    const PlotPanel& panel = *drawing_.panels.front();
    const double at = panel.getCoordinates(position).y();
    spot_ = findSpotAt(position);
    markedRow_ = panel.y->range().contains(at) && hasTarget(getRowLink(qRound(at))) ? qRound(at) : -1;
    if (markedRow_ >= 0) {
        const QString name = toQString(figure_.y.categories[std::size_t(markedRow_)].label);
        spot_ = Spot{spot_ ? name + '\n' + spot_->text : name, getRowLink(markedRow_)};
    }
    plot_->setCursor(spot_ && hasTarget(spot_->link) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    redrawMarks();
}

void FigureView::mark(int row) {
    markedRow_ = row;
    spot_.reset();
    if (row >= 0)
        scrollBar_->setValue(std::clamp(scrollBar_->value(), row - visibleRows_ + 1, row));
    redrawMarks();
}

bool FigureView::event(QEvent* event) {
    const bool handled = QFrame::event(event);
    switch (event->type()) {
    case QEvent::Show:
    case QEvent::PaletteChange:
    case QEvent::FontChange:
    case QEvent::ScreenChangeInternal:
        redraw();
        break;
    case QEvent::FocusIn:
        if (markedRow_ < 0 && static_cast<QFocusEvent*>(event)->reason() != Qt::MouseFocusReason)
            mark(getRowCount() > 0 ? scrollBar_->value() : -1);
        break;
    case QEvent::FocusOut:
    case QEvent::Leave:
        mark(-1);
        break;
    default:
        break;
    }
    return handled;
}

bool FigureView::eventFilter(QObject*, QEvent* event) {
    switch (event->type()) {
    case QEvent::Resize:
        // The plot paints itself next.
        layOut();
        return false;
    case QEvent::Wheel:
        return QCoreApplication::sendEvent(scrollBar_, event);
    case QEvent::MouseMove:
        hover(static_cast<QMouseEvent*>(event)->position());
        return false;
    case QEvent::MouseButtonRelease:
        if (const auto* click = static_cast<QMouseEvent*>(event); click->button() == Qt::LeftButton) {
            hover(click->position());
            if (spot_ && hasTarget(spot_->link))
                emit linkActivated(Link(spot_->link));
        }
        return false;
    case QEvent::ToolTip:
        if (spot_)
            QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), escapeToolTip(spot_->text), plot_);
        return true;
    default:
        return false;
    }
}

void FigureView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space;
    if (getRowCount() > 0 && (key == Qt::Key_Up || key == Qt::Key_Down))
        mark(std::clamp(markedRow_ + (key == Qt::Key_Up ? -1 : 1), 0, getRowCount() - 1));
    else if (isEnter && hasTarget(getRowLink(markedRow_)))
        emit linkActivated(getRowLink(markedRow_));
    else
        QFrame::keyPressEvent(event);
}

} // namespace sparselens
