#include "ui/shell/window/workbench.h"

#include <QApplication>
#include <QDockWidget>
#include <QHeaderView>
#include <QListWidget>
#include <QMainWindow>
#include <QScreen>
#include <QStatusBar>
#include <QTimer>
#include <QToolBar>

namespace sparselens {
namespace {

constexpr int settlingMilliseconds = 60;

/// The largest size that leaves the views their minimum width.
double getPresentationScale(const QWidget& window) {
    constexpr double neededLines = 56;
    return std::clamp(window.screen()->size().width() / (neededLines * window.fontMetrics().height()), 1.25, 1.6);
}

void scaleSections(QHeaderView& header, double factor) {
    // A hidden column keeps its width, but reports it only while it is visible.
    std::vector<std::pair<int, bool>> columns;
    for (int column = 0; header.orientation() == Qt::Horizontal && column < header.count(); ++column) {
        const bool isHidden = header.isSectionHidden(column);
        header.showSection(column);
        columns.emplace_back(header.sectionSize(column), isHidden);
    }
    if (header.maximumSectionSize() < 10'000)
        header.setMaximumSectionSize(qRound(header.maximumSectionSize() * factor));
    header.setDefaultSectionSize(qRound(header.defaultSectionSize() * factor));
    for (int column = 0; const auto& [width, isHidden] : columns) {
        header.resizeSection(column, qRound(width * factor));
        header.setSectionHidden(column++, isHidden);
    }
}

/// Also scales the sizes that were computed from the font at construction.
void scaleType(double factor) {
    const auto scaled = [factor](QFont font) {
        font.setPointSizeF(font.pointSizeF() * factor);
        return font;
    };
    for (QWidget* widget : QApplication::allWidgets()) {
        if (widget->testAttribute(Qt::WA_SetFont) && (widget->font().resolveMask() & QFont::SizeResolved))
            widget->setFont(scaled(widget->font()));
        if (widget->minimumWidth() > 0 && widget->minimumWidth() == widget->maximumWidth())
            widget->setFixedWidth(qRound(widget->minimumWidth() * factor));
        if (widget->minimumHeight() > 0 && widget->minimumHeight() == widget->maximumHeight())
            widget->setFixedHeight(qRound(widget->minimumHeight() * factor));
        if (auto* list = qobject_cast<QListWidget*>(widget); list && list->gridSize().isValid()) {
            list->setIconSize(list->iconSize() * factor);
            list->setGridSize(list->gridSize() * factor);
            for (int row = 0; row < list->count(); ++row)
                list->item(row)->setSizeHint(list->gridSize());
        }
        // A single column follows the width of its view.
        if (auto* header = qobject_cast<QHeaderView*>(widget); header && !header->stretchLastSection())
            scaleSections(*header, factor);
    }
    QApplication::setFont(scaled(QApplication::font()));
}

/// Full screen with a large font, without the dock panels.
class Presentation : public QObject {
public:
    Presentation(QMainWindow& window, QAction& action) : QObject(&action), window_(window), action_(action) {
        connect(&action, &QAction::toggled, this, [this](bool isOn) {
            // The resize follows shortly after the font change, and painting in between would be wasted.
            window_.setUpdatesEnabled(false);
            QTimer::singleShot(settlingMilliseconds, this, [this] { window_.setUpdatesEnabled(true); });
            isOn ? begin() : end();
        });
        window.installEventFilter(this);
    }

    bool eventFilter(QObject*, QEvent* event) override {
        // The window saves its panel state when it closes.
        if (event->type() == QEvent::Close)
            action_.setChecked(false);
        return false;
    }

private:
    void begin() {
        panels_ = window_.saveState();
        for (QWidget* part : window_.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (qobject_cast<QDockWidget*>(part) || qobject_cast<QToolBar*>(part))
                part->hide();
        }
        scale_ = getPresentationScale(window_);
        scaleType(scale_);
        window_.setWindowState(window_.windowState() | Qt::WindowFullScreen);
    }

    void end() {
        scaleType(1 / scale_);
        window_.setWindowState(window_.windowState() & ~Qt::WindowFullScreen);
        window_.restoreState(panels_);
    }

    QMainWindow& window_;
    QAction& action_;
    QByteArray panels_;
    double scale_ = 1;
};

} // namespace

void addPresenting(Workbench& workbench) {
    QAction* action = workbench.addAction({.id = "present",
                                           .menu = Menu::View,
                                           .text = QObject::tr("&Presentation Mode"),
                                           .shortcut = QKeySequence("F11"),
                                           .startsGroup = true});
    action->setCheckable(true);
    new Presentation(workbench.getWindow(), *action);
}

} // namespace sparselens
