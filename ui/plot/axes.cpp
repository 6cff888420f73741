#include "ui/plot/axes.h"

#include <qcustomplot.h>

namespace sparselens {
namespace {

constexpr int tickLength = 3;
constexpr int tickPadding = 4;
constexpr int titlePadding = 4;
constexpr double minFontScale = 0.66;
constexpr double slantDegrees = 40;

int labelNumbers(QCPAxis& axis, const FigureStyle& style, int length) {
    const bool isVertical = axis.orientation() == Qt::Vertical;
    QCPAxisTicker ticker;
    QVector<double> ticks;
    // A single tick does not define a scale.
    for (int count = std::clamp(length / (style.getLineHeight() * (isVertical ? 3 : 4)), 2, 6);
         count < 9 && ticks.size() < 2; ++count) {
        ticker.setTickCount(count);
        ticker.generate(axis.range(), QLocale::c(), 'g', 6, ticks, nullptr, nullptr);
        ticks.removeIf([&](double tick) { return !axis.range().contains(tick); });
    }
    // All with the same decimal count, and a Unicode minus sign.
    int decimals = 0;
    const auto isCut = [&](double tick) {
        const double shifted = tick * std::pow(10, decimals);
        return std::abs(shifted - std::round(shifted)) > 1e-6;
    };
    while (decimals < 7 && std::ranges::any_of(ticks, isCut))
        ++decimals;
    auto labels = QSharedPointer<QCPAxisTickerText>::create();
    int widest = 0;
    for (const double tick : ticks) {
        const bool isPlain = decimals < 7 && std::abs(tick) < 1e7;
        const QString text = (tick < -1e-9 * axis.range().size() ? "−" : "") +
                             QString::number(std::abs(tick), isPlain ? 'f' : 'g', isPlain ? decimals : 4);
        labels->addTick(tick, text);
        widest = std::max(widest, QFontMetrics(style.font).horizontalAdvance(text));
    }
    axis.setTicker(labels);
    return tickLength + (isVertical ? widest : style.getLineHeight());
}

/// Wraps a name after spaces and underscores. Empty if it does not fit in three lines of that width.
QStringList wrapName(const QString& name, const QFontMetrics& metrics, double width) {
    static const QRegularExpression breaks("(?<=[ _])");
    QStringList lines;
    for (const QString& piece : name.split(breaks)) {
        if (metrics.horizontalAdvance(piece.trimmed()) > width)
            return {};
        if (lines.empty() || metrics.horizontalAdvance((lines.back() + piece).trimmed()) > width)
            lines.append(piece);
        else
            lines.back() += piece;
    }
    for (QString& line : lines)
        line = line.trimmed();
    return lines.size() > 3 ? QStringList() : lines;
}

/// Lays out the names unrotated and wrapped, if all of them fit. Returns their height.
std::optional<int> labelInLines(QCPAxis& axis, std::span<const std::pair<int, QString>> names, double step) {
    const QFontMetrics metrics(axis.tickLabelFont());
    auto labels = QSharedPointer<QCPAxisTickerText>::create();
    qsizetype maxLines = 1;
    for (const auto& [i, name] : names) {
        const QStringList lines = wrapName(name, metrics, step - metrics.height() / 2.0);
        if (lines.empty())
            return {};
        maxLines = std::max(maxLines, lines.size());
        labels->addTick(i, lines.join('\n'));
    }
    axis.setTicker(labels);
    axis.setTickLabelRotation(0);
    return int(maxLines) * metrics.lineSpacing() + 2;
}

int labelCategories(QCPAxis& axis, const Axis& description, const FigureStyle& style, int length, int reach,
                    int overhang) {
    const std::vector<Category>& categories = description.categories;
    const int first = std::max(0, qCeil(axis.range().lower));
    const int last = std::min(int(categories.size()) - 1, qFloor(axis.range().upper));
    const double step = length / axis.range().size();
    const double fraction = std::clamp(step / (0.9 * style.getLineHeight()), minFontScale, 1.0);
    const int stride = qCeil(0.9 * style.getLineHeight() * fraction / step - 0.01);
    axis.setTickLabelFont(style.makeScaledFont(fraction));
    const QFontMetrics metrics(axis.tickLabelFont());

    // The longest name counts even outside the visible range, so that the panel does not move while it scrolls.
    const auto longest = std::ranges::max_element(categories, {}, [](const Category& c) { return c.label.size(); });
    int widest = metrics.horizontalAdvance(labelText(longest->label));
    std::vector<std::pair<int, QString>> names;
    for (int i = (first + stride - 1) / stride * stride; i <= last; i += stride) {
        names.emplace_back(i, labelText(categories[i].label));
        widest = std::max(widest, metrics.horizontalAdvance(names.back().second));
    }
    const bool isVertical = axis.orientation() == Qt::Vertical;
    const bool isUpright = isVertical || widest + 3 <= step;
    if (const std::optional<int> height = isUpright ? std::nullopt : labelInLines(axis, names, step))
        return *height;
    const double degrees = isUpright ? 0 : step > 1.6 * style.getLineHeight() ? slantDegrees : 90;
    const double radians = qDegreesToRadians(degrees);
    axis.setTickLabelRotation(-degrees);
    auto labels = QSharedPointer<QCPAxisTickerText>::create();
    int longestVisible = isVertical ? std::min(widest, reach) : 0;
    for (auto& [i, name] : names) {
        int availableSpace = isVertical ? reach : isUpright ? widest : int(reach / std::sin(radians));
        if (degrees == slantDegrees) // It must not cross the figure's left edge.
            availableSpace =
                std::min(availableSpace, int(((i - axis.range().lower) * step + overhang) / std::cos(radians)));
        if (widest > availableSpace)
            name = metrics.elidedText(name, Qt::ElideRight, availableSpace);
        labels->addTick(i, name);
        longestVisible = std::max(longestVisible, std::min(widest, availableSpace));
    }
    axis.setTicker(labels);
    return isVertical ? longestVisible
                      : qCeil(longestVisible * std::sin(radians) + style.getLineHeight() * std::cos(radians));
}

} // namespace

void styleAxis(QCPAxis& axis, const Axis& description, const FigureStyle& style) {
    const QPen line(style.getTint(0.6F), 1);
    axis.setVisible(!description.hidden);
    axis.setBasePen(line);
    axis.setTickPen(line);
    axis.setTickLength(0, description.categories.empty() ? tickLength : 0);
    axis.setSubTicks(false);
    axis.setTickLabelFont(style.font);
    axis.setTickLabelColor(style.getTint(description.categories.empty() ? 0.85F : 1));
    axis.setTickLabelPadding(tickPadding);
    axis.setLabelFont(style.font);
    axis.setLabelColor(style.getTint(0.85F));
    axis.setLabelPadding(titlePadding);
    // Without "beautiful powers", which would also format a word like 1e5 as a power of ten.
    axis.setNumberFormat("g");
    axis.grid()->setVisible(description.categories.empty() && !description.hidden);
    axis.grid()->setPen(QPen(style.getTint(0.09F), 1));
    axis.grid()->setZeroLinePen(QPen(style.getTint(0.3F), 1));
}

void setAxisRange(QCPAxis& axis, const Axis& description, const PlotPanel& panel) {
    const bool isVertical = axis.orientation() == Qt::Vertical;
    if (!description.categories.empty()) {
        const double edge = panel.heatmap ? 0.5 : 0.6;
        axis.setRange(description.from.value_or(-edge),
                      description.to.value_or(double(description.categories.size()) - 1 + edge));
        axis.setRangeReversed(isVertical);
        return;
    }
    axis.setRange(0, 1);
    axis.rescale();
    QCPRange data = axis.range();
    if (panel.included) {
        const auto [minimum, maximum] = *panel.included;
        const QCPRange included = isVertical ? QCPRange(minimum.y(), maximum.y()) : QCPRange(minimum.x(), maximum.x());
        data = axis.plottables().empty() ? included : data.expanded(included);
    }
    const double margin = data.size() > 0 ? 0.04 * data.size() : 1;
    const bool restsOnZero = data.lower == 0 && !axis.plottables().empty();
    axis.setRange(description.from.value_or(restsOnZero ? 0 : data.lower - margin),
                  description.to.value_or(data.upper + margin));
}

int labelAxis(QCPAxis& axis, const Axis& description, const FigureStyle& style, int length, int reach, int overhang) {
    if (!axis.visible())
        return 0;
    const int labels = !axis.tickLabels() ? 0
                       : description.categories.empty()
                           ? labelNumbers(axis, style, length)
                           : labelCategories(axis, description, style, length, reach, overhang);
    if (description.title.empty() || !axis.tickLabels())
        return labels + tickPadding;
    const FittedText title(labelText(description.title), style.font, length + style.getLineHeight());
    axis.setLabelFont(title.font);
    axis.setLabel(title.text);
    return labels + tickPadding + titlePadding + style.getLineHeight();
}

} // namespace sparselens
