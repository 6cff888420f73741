#pragma once

#include "ui/shell/window/workbench.h"

class QComboBox;
class QLabel;
class QTableView;

namespace sparselens {

class DimensionFilter;
class DimensionTable;
class FigureView;
class PictureStrip;

/// One side of the Dimensions view: a space's table of dimensions, and the figures of the current one.
class DimensionPanel : public QWidget {
    Q_OBJECT
public:
    DimensionPanel(Workbench& workbench, SpaceLoader& loader);

    void setFilter(const QString& text);
    void editLabel();
    /// Unset if the filter leaves none.
    [[nodiscard]] std::optional<std::size_t> currentDimension() const;

signals:
    /// The selected dimension is hidden by the filter.
    void selectionFilteredOut();

private:
    void resizeEvent(QResizeEvent* event) override;
    QLayout* makeHeader();
    void setUpTable();
    void addTableActions();
    QWidget* makeFigures();

    void showSpace();
    void showHeader();
    void showColumns();
    void showCoherence();
    void showSelectedDimension();
    void showFigures();
    void followWordAt(const QModelIndex& index, int x);
    [[nodiscard]] bool isSparse() const;

    Workbench& workbench_;
    SpaceLoader& loader_;
    LatestTaskRunner histogramQuery_;
    DimensionTable* model_;
    DimensionFilter* filter_;
    QLabel* name_;
    QComboBox* choices_;
    QLabel* shape_;
    QTableView* table_;
    FigureView* topWords_;
    FigureView* histogram_;
    FigureView* coherence_;
    PictureStrip* pictures_;
    EmptyState* state_ = nullptr;
    bool updating_ = false; ///< Whether the current row is being changed programmatically.
};

} // namespace sparselens
