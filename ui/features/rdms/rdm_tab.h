#pragma once

#include "core/figure/rdm_figures.h"
#include "ui/shell/window/workbench.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace sparselens {

class FigureView;
class HeatmapView;
class SourceList;
class WordChooser;

/// Heatmaps of the checked models and participants, and the second level among all of them. It computes only what is
/// visible.
class RdmTab : public EmptyState {
public:
    explicit RdmTab(Workbench& workbench);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeSidebar(const ActionButton& addParticipants);
    void invalidate();
    void compute();
    void showValues(QPoint cell);
    void showSelectedWords();
    [[nodiscard]] const std::vector<Category>& getVisibleWords() const;

    Workspace& workspace_;
    Comparison& comparison_;
    SourceList* sources_;
    WordChooser* words_;
    QComboBox* order_;
    QComboBox* scale_;
    QCheckBox* difference_;
    QTabWidget* levels_;
    HeatmapView* heatmaps_;
    HeatmapView* secondLevel_;
    std::array<EmptyState*, 2> states_{}; ///< By level, like the next two.
    std::array<bool, 2> isOutdated_{true, true};
    std::array<QString, 2> notes_;
    QLabel* note_;
    QLabel* values_;
    FigureView* shared_;
    SpaceLoader sparse_; ///< Whose dimensions explain a cell.
    LatestTaskRunner query_;
};

} // namespace sparselens
