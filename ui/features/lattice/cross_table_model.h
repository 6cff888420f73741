#pragma once

#include "ui/features/lattice/table_edits.h"
#include "ui/plot/figure_style.h"

#include <QAbstractTableModel>
#include <QWidget>

namespace sparselens {

/// The scene's whole context, with the selected concept marked and what is hidden struck out.
class CrossTableModel : public QAbstractTableModel {
public:
    CrossTableModel(LatticeSession& session, QWidget& view)
        : QAbstractTableModel(&view), session_(session), view_(view) {}

    /// The current cell and scroll position are preserved if the table has the same shape.
    void reloadTable();
    [[nodiscard]] const FormalContext& getTable() const { return ground_->whole.context; }
    [[nodiscard]] QModelIndex getFirstSelectedCell() const;
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override;
    [[nodiscard]] QVariant headerData(int index, Qt::Orientation orientation, int role) const override;

private:
    [[nodiscard]] FigureStyle getStyle() const { return FigureStyle::onScreen(view_.palette(), view_.font()); }
    [[nodiscard]] QColor getSelectedColour() const {
        return mixColours(getStyle().background, getStyle().getSeriesColour(denseColour), 0.45F);
    }

    [[nodiscard]] QString getName(TableSide side, int index) const;
    [[nodiscard]] bool isHidden(TableSide side, int index) const;
    [[nodiscard]] bool isSelected(TableSide side, int index) const;

    LatticeSession& session_;
    QWidget& view_;
    std::shared_ptr<const PreparedLatticeContext> ground_;
    std::optional<IndexSet> intent_; ///< Of the selected concept.
};

} // namespace sparselens
