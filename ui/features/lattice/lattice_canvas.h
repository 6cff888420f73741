#pragma once

#include "ui/features/lattice/lattice_session.h"
#include "ui/plot/diagram_painter.h"

#include <QImage>
#include <QWidget>

namespace sparselens {

/// The line diagram, to pan, zoom, select concepts in and rearrange. A large one is painted in the background, and its
/// cached image is translated meanwhile.
class LatticeCanvas : public QWidget {
    Q_OBJECT
public:
    explicit LatticeCanvas(LatticeSession& session);

    void fit();
    /// Centres a concept at a readable zoom, unless it is already visible.
    void reveal(std::uint32_t node);
    [[nodiscard]] QPoint getPosition(std::uint32_t node) const;
    /// Empty while nothing is selected.
    [[nodiscard]] const std::vector<NodeMark>& getMarks() const { return marks_; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Picture {
        QImage image;
        DiagramFrame frame;
    };

    void setFrame(DiagramFrame frame);
    void zoom(double factor, QPointF centre);
    void repaintAll();
    void renderPicture();
    void markSelection();
    void chooseNext(QPointF direction, bool adds);
    void selectNode(std::uint32_t node, bool adds);
    void moveNode(LatticeViewState& viewState, std::uint32_t node, QPointF to) const;
    [[nodiscard]] std::optional<std::uint32_t> findNodeAt(QPointF pixel) const;
    [[nodiscard]] bool isLarge() const;

    LatticeSession& session_;
    DiagramFrame frame_;
    bool isFitted_ = true; ///< Until the user pans or zooms, the whole diagram stays visible.
    std::string visibleKey_;
    std::vector<NodeMark> marks_;
    LatestTaskRunner rendering_;
    Picture picture_;
    bool isRendering_ = false;
    bool isPictureOld_ = false;
    QPointF pressedAt_;
    QPointF grip_; ///< The offset from the pointer to the dragged node or origin.
    std::optional<std::uint32_t> pressedNode_;
    bool isDragging_ = false;
};

} // namespace sparselens
