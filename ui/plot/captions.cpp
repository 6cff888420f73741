#include "ui/plot/captions.h"

#include <QPainter>

namespace sparselens {
namespace {

void drawCaption(const PlotPanel& panel, const QString& text, const QFont& font, QRect index) {
    panel.paint(
        [=, ink = panel.style.ink](QPainter& painter) {
            painter.setFont(font);
            painter.setPen(ink);
            painter.drawText(index, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip, text);
        },
        false);
}

void paintMark(QPainter& painter, const LegendEntry& entry, QRectF index) {
    using enum LegendEntry::Mark;
    const QPointF centre = index.center();
    if (entry.mark == Line || entry.mark == Dashes) {
        painter.setPen(entry.mark == Line ? QPen(entry.colour, 1.8) : QPen(entry.colour, 1, Qt::DashLine));
        painter.drawLine(QLineF(index.left(), centre.y(), index.right(), centre.y()));
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(entry.colour);
    const double half = 0.33 * index.height();
    if (entry.mark == Dot)
        painter.drawEllipse(centre, 3, 3);
    else
        painter.drawRect(QRectF(centre.x() - half, centre.y() - half, 2 * half, 2 * half));
}

} // namespace

int getTitleHeight(const std::string& title, const FigureStyle& style) {
    return title.empty() ? 0 : style.getLineHeight() + 4;
}

int drawTitle(const PlotPanel& panel, const std::string& title, QRect availableSpace) {
    if (title.empty())
        return 0;
    QFont font = panel.style.font;
    font.setBold(true);
    availableSpace.setHeight(panel.style.getLineHeight());
    const FittedText fitted(labelText(title), font, availableSpace.width());
    drawCaption(panel, fitted.text, fitted.font, availableSpace);
    return getTitleHeight(title, panel.style);
}

int drawLegend(std::span<const std::unique_ptr<PlotPanel>> panels, QRect availableSpace) {
    std::vector<LegendEntry> entries;
    for (const auto& panel : panels) {
        for (const LegendEntry& entry : panel->legend) {
            if (!entry.name.empty() && std::ranges::count(entries, entry) == 0)
                entries.push_back(entry);
        }
    }
    const PlotPanel& panel = *panels.front();
    const QFontMetrics metrics(panel.style.font);
    const int line = panel.style.getLineHeight();
    QPoint at = availableSpace.topLeft();
    for (const LegendEntry& entry : entries) {
        const QString name =
            metrics.elidedText(labelText(entry.name), Qt::ElideMiddle, availableSpace.width() - line - 3);
        const int width = line + 3 + metrics.horizontalAdvance(name);
        if (at.x() > availableSpace.left() && at.x() + width > availableSpace.right())
            at = {availableSpace.left(), at.y() + line + 1};
        panel.paint([=](QPainter& painter) { paintMark(painter, entry, QRect(at, QSize(line, line))); }, false);
        drawCaption(panel, name, panel.style.font, {at.x() + line + 3, at.y(), width, line});
        at.rx() += width + line * 3 / 4;
    }
    return entries.empty() ? 0 : at.y() - availableSpace.top() + line + 4;
}

} // namespace sparselens
