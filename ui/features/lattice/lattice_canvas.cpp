#include "ui/features/lattice/lattice_canvas.h"

#include "core/base/text.h"
#include "ui/widgets/text.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace sparselens {
namespace {

constexpr std::size_t maxEdgesPaintedAtOnce = 400;
constexpr double minLabelPixels = 4;
constexpr double latticeZoomStep = 1.25;

std::vector<NodeMark> makeMarks(const LatticeScene& scene, const std::vector<std::uint32_t>& selected) {
    const Lattice& lattice = scene.getLattice();
    std::vector<NodeMark> marks(lattice.size(), NodeMark::Dimmed);
    const IndexSpan first = lattice.intents[selected.front()];
    const IndexSpan last = lattice.intents[selected.back()];
    const IndexSet join = computeJoin(first, last);
    const IndexSet meet = computeMeet(scene.prepared->derivation, first, last);
    const auto isWithin = [](IndexSpan part, IndexSpan whole) { return std::ranges::includes(whole, part); };
    for (std::size_t i = 0; i < lattice.size(); ++i) {
        const IndexSpan intent = lattice.intents[i];
        const bool isAbove = isWithin(intent, first) || isWithin(intent, last);
        const bool isBelow = isWithin(first, intent) || isWithin(last, intent);
        // For two concepts, only the paths to their join and meet.
        if (selected.size() == 1 ? isAbove || isBelow
                                 : (isAbove && isWithin(join, intent)) || (isBelow && isWithin(intent, meet)))
            marks[i] = NodeMark::Related;
        if (std::ranges::equal(intent, join))
            marks[i] = NodeMark::Join;
        if (std::ranges::equal(intent, meet))
            marks[i] = NodeMark::Meet;
    }
    for (const std::uint32_t node : selected)
        marks[node] = NodeMark::Selected;
    return marks;
}

} // namespace

LatticeCanvas::LatticeCanvas(LatticeSession& session)
    : session_(session), rendering_(session.getWorkspace().getJobs()) {
    setAccessibleName(tr("Lattice diagram"));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(160, 120);
    connect(&session, &LatticeSession::sceneChanged, this, [this] {
        marks_.clear();
        pressedNode_.reset();
        const std::string key = session_.getScene() ? session_.getScene()->key : "";
        if (std::exchange(visibleKey_, key) != key) {
            rendering_.cancel();
            isRendering_ = false;
            picture_ = {};
            isFitted_ = true;
        }
    });
    connect(&session, &LatticeSession::diagramChanged, this, [this] { isFitted_ ? fit() : repaintAll(); });
    connect(&session, &LatticeSession::choiceChanged, this, &LatticeCanvas::markSelection);
}

void LatticeCanvas::fit() {
    if (session_.getDiagram())
        setFrame(DiagramFrame::fitFrame(session_.getDiagram()->getBounds(), rect().adjusted(8, 8, -8, -8),
                                        1.35 * fontInfo().pixelSize()));
    isFitted_ = true;
    update();
}

void LatticeCanvas::setFrame(DiagramFrame frame) {
    frame_ = frame;
    isFitted_ = false;
    repaintAll();
}

void LatticeCanvas::zoom(double factor, QPointF centre) {
    const double scale = std::clamp(frame_.scale * factor, 0.05, 120.0);
    setFrame({centre - frame_.mapToDiagram(centre) * scale, scale});
}

void LatticeCanvas::reveal(std::uint32_t node) {
    const DiagramNode& shape = session_.getDiagram()->nodes[node];
    const double legible = 0.6 * fontInfo().pixelSize();
    if (frame_.scale >= legible && QRectF(rect()).contains(frame_.getPixels(shape.getBounds())))
        return;
    const double scale = frame_.scale >= legible ? frame_.scale : fontInfo().pixelSize();
    setFrame({QRectF(rect()).center() - scale * QPointF(shape.x, shape.y), scale});
}

QPoint LatticeCanvas::getPosition(std::uint32_t node) const {
    const DiagramNode& shape = session_.getDiagram()->nodes.at(node);
    return frame_.getPixel(shape.x, shape.y).toPoint();
}

void LatticeCanvas::markSelection() {
    marks_ = session_.getSelectedConcepts().empty() ? std::vector<NodeMark>()
                                                    : makeMarks(*session_.getScene(), session_.getSelectedConcepts());
    repaintAll();
}

bool LatticeCanvas::isLarge() const {
    return session_.getDiagram() && session_.getDiagram()->edges.size() > maxEdgesPaintedAtOnce;
}

void LatticeCanvas::repaintAll() {
    isPictureOld_ = true;
    update();
}

void LatticeCanvas::renderPicture() {
    isPictureOld_ = false;
    isRendering_ = true;
    // With a margin, so that a short pan exposes no unpainted area.
    const QSize border = size() / 5;
    const DiagramFrame frame{frame_.origin + QPointF(border.width(), border.height()), frame_.scale};
    rendering_.run(
        [frame, size = size() + 2 * border, ratio = devicePixelRatioF(), diagram = session_.getDiagram(),
         marks = marks_, style = FigureStyle::onScreen(palette(), font())](const TaskContext&) {
            QImage image(size * ratio, QImage::Format_RGB32);
            image.setDevicePixelRatio(ratio);
            image.fill(style.background);
            QPainter painter(&image);
            paintDiagram(painter, *diagram, style, {frame, QRect({}, size), marks, minLabelPixels});
            painter.end();
            return Picture{image, frame};
        },
        [this](Picture picture) {
            picture_ = std::move(picture);
            isRendering_ = false;
            update();
        });
}

void LatticeCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const FigureStyle style = FigureStyle::onScreen(palette(), font());
    painter.fillRect(rect(), style.background);
    if (isLarge()) {
        const double scale = frame_.scale / picture_.frame.scale;
        painter.drawImage(
            QRectF(frame_.origin - scale * picture_.frame.origin, scale * picture_.image.deviceIndependentSize()),
            picture_.image);
        if (isPictureOld_ && !isRendering_)
            renderPicture();
    } else if (session_.getDiagram()) {
        paintDiagram(painter, *session_.getDiagram(), style, {frame_, rect(), marks_, minLabelPixels});
    }
    painter.setPen(hasFocus() ? palette().color(QPalette::Highlight) : style.getTint(0.25F));
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

void LatticeCanvas::resizeEvent(QResizeEvent* /*event*/) {
    isFitted_ ? fit() : repaintAll();
}

bool LatticeCanvas::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        repaintAll();
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text;
    if (const auto node = findNodeAt(help->pos())) {
        const LatticeAnalysis& analysis = session_.getScene()->analysis;
        const IndexSpan intent = analysis.lattice.intents[*node];
        text = toQString(formatCount(analysis.lattice.supports[*node], analysis.input.isOfModel ? "word" : "object"));
        for (const std::uint32_t attribute : intent.first(std::min<std::size_t>(intent.size(), 12)))
            text += "\n• " + toQString(analysis.input.captions[attribute]);
        text = escapeToolTip(intent.size() > 12 ? text + "\n…" : text);
    }
    QToolTip::showText(help->globalPos(), text, this);
    return true;
}

std::optional<std::uint32_t> LatticeCanvas::findNodeAt(QPointF pixel) const {
    std::optional<std::uint32_t> nearest;
    double minimum = std::numeric_limits<double>::max();
    for (std::uint32_t i = 0; session_.getDiagram() && i < session_.getDiagram()->nodes.size(); ++i) {
        const DiagramNode& node = session_.getDiagram()->nodes[i];
        const double distance = QLineF(pixel, frame_.getPixel(node.x, node.y)).length();
        if (distance < minimum && (distance < 7 || frame_.getPixels(node.getBounds()).contains(pixel))) {
            minimum = distance;
            nearest = i;
        }
    }
    return nearest;
}

void LatticeCanvas::selectNode(std::uint32_t node, bool adds) {
    const std::vector<std::uint32_t>& selected = session_.getSelectedConcepts();
    session_.choose(adds && !selected.empty() && selected.front() != node ? std::vector{selected.front(), node}
                                                                          : std::vector{node});
}

void LatticeCanvas::moveNode(LatticeViewState& viewState, std::uint32_t node, QPointF to) const {
    const OrderDiagram& diagram = *session_.getDiagram();
    // Edges must keep pointing down, or the diagram would show another order.
    for (const DiagramEdge& edge : diagram.edges) {
        if (edge.lower == node)
            to.setY(std::max(to.y(), diagram.nodes[edge.upper].y + 1));
        if (edge.upper == node)
            to.setY(std::min(to.y(), diagram.nodes[edge.lower].y - 1));
    }
    viewState.arrangement = {session_.getScene()->key};
    for (const DiagramNode& each : diagram.nodes)
        viewState.arrangement.positions.emplace_back(each.x, each.y);
    viewState.arrangement.positions[node] = {to.x(), to.y()};
}

void LatticeCanvas::mousePressEvent(QMouseEvent* event) {
    pressedAt_ = event->position();
    pressedNode_ = event->button() == Qt::LeftButton ? findNodeAt(pressedAt_) : std::nullopt;
    grip_ = (pressedNode_ ? QPointF(getPosition(*pressedNode_)) : frame_.origin) - pressedAt_;
    isDragging_ = false;
}

void LatticeCanvas::mouseMoveEvent(QMouseEvent* event) {
    isDragging_ |= (event->position() - pressedAt_).manhattanLength() >= QApplication::startDragDistance();
    if (!isDragging_)
        return;
    isFitted_ = false;
    const QPointF to = event->position() + grip_;
    if (pressedNode_)
        session_.preview(
            [&](LatticeViewState& viewState) { moveNode(viewState, *pressedNode_, frame_.mapToDiagram(to)); });
    else
        setFrame({to, frame_.scale});
}

void LatticeCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (isDragging_ && pressedNode_)
        session_.edit(tr("move"), [](LatticeViewState&) {});
    else if (pressedNode_)
        selectNode(*pressedNode_, event->modifiers() != Qt::NoModifier);
    else if (!isDragging_ && event->button() == Qt::LeftButton)
        session_.choose(std::nullopt);
}

void LatticeCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    if (!pressedNode_)
        fit();
    else if (session_.getScene()->isWalk)
        session_.navigateFrom(*pressedNode_,
                              pressedAt_.y() > getPosition(*pressedNode_).y() ? Direction::Down : Direction::Up);
}

void LatticeCanvas::wheelEvent(QWheelEvent* event) {
    zoom(std::pow(latticeZoomStep, event->angleDelta().y() / 120.0), event->position());
}

void LatticeCanvas::chooseNext(QPointF direction, bool adds) {
    const std::vector<DiagramNode>& nodes = session_.getDiagram()->nodes;
    std::uint32_t best = session_.getSelectedConcepts().empty() ? 0 : session_.getSelectedConcepts().back();
    const QPointF from(nodes[best].x, nodes[best].y);
    double minimum = std::numeric_limits<double>::max();
    for (std::uint32_t i = 0; !session_.getSelectedConcepts().empty() && i < nodes.size(); ++i) {
        const QPointF step = QPointF(nodes[i].x, nodes[i].y) - from;
        const double along = QPointF::dotProduct(step, direction);
        const double cost = along + (direction.x() == 0 ? 0.5 : 20) * (step.manhattanLength() - along);
        if (along > 0.01 && cost < minimum) {
            minimum = cost;
            best = i;
        }
    }
    selectNode(best, adds);
    reveal(best);
}

void LatticeCanvas::keyPressEvent(QKeyEvent* event) {
    static const std::map<int, QPointF> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const int key = event->key();
    if (arrows.contains(key) && session_.getDiagram() && !session_.getDiagram()->nodes.empty()) {
        const QPointF direction = arrows.at(key);
        if (!event->modifiers().testFlag(Qt::ControlModifier)) {
            chooseNext(direction, event->modifiers().testFlag(Qt::ShiftModifier));
        } else if (session_.getSelectedConcepts().empty()) {
            setFrame({frame_.origin - 60 * direction, frame_.scale});
        } else {
            const std::uint32_t node = session_.getSelectedConcepts().back();
            const DiagramNode& shape = session_.getDiagram()->nodes[node];
            session_.edit(tr("move"), [&](LatticeViewState& viewState) {
                moveNode(viewState, node, QPointF(shape.x, shape.y) + direction);
            });
        }
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoom(key == Qt::Key_Minus ? 1 / latticeZoomStep : latticeZoomStep, QRectF(rect()).center());
    } else if (key == Qt::Key_0) {
        fit();
    } else if (key == Qt::Key_Escape) {
        session_.choose(std::nullopt);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace sparselens
