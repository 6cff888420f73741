#include "ui/features/lattice/cross_table_model.h"

#include "ui/widgets/text.h"

namespace sparselens {

void CrossTableModel::reloadTable() {
    const auto prepared = session_.getScene() ? session_.getScene()->prepared : nullptr;
    const bool isReshaped = !prepared || int(prepared->whole.context.objects.size()) != rowCount({}) ||
                            int(prepared->whole.context.attributes.size()) != columnCount({});
    if (isReshaped)
        beginResetModel();
    ground_ = prepared;
    intent_.reset();
    if (!session_.getSelectedConcepts().empty()) {
        intent_.emplace();
        for (const std::string& name : session_.getScene()->getNames(
                 session_.getScene()->getLattice().intents[session_.getSelectedConcepts().back()]))
            intent_->push_back(std::uint32_t(getTable().attributes.findExactly(name).value()));
        std::ranges::sort(*intent_);
    }
    if (isReshaped)
        endResetModel();
    if (rowCount({}) > 0 && columnCount({}) > 0) {
        emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
        emit headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
        emit headerDataChanged(Qt::Vertical, 0, std::min(rowCount({}), 1000) - 1);
    }
}

QModelIndex CrossTableModel::getFirstSelectedCell() const {
    int row = 0;
    while (row < rowCount({}) && !isSelected(TableSide::Objects, row))
        ++row;
    return index(row, intent_->empty() ? 0 : int(intent_->front()));
}

int CrossTableModel::rowCount(const QModelIndex& parent) const {
    return ground_ && !parent.isValid() ? int(getTable().objects.size()) : 0;
}

int CrossTableModel::columnCount(const QModelIndex& parent) const {
    return ground_ && !parent.isValid() ? int(getTable().attributes.size()) : 0;
}

QVariant CrossTableModel::data(const QModelIndex& cell, int role) const {
    const bool isHiddenCell =
        isHidden(TableSide::Objects, cell.row()) || isHidden(TableSide::Attributes, cell.column());
    switch (role) {
    case Qt::DisplayRole:
        return getTable().has(cell.row(), cell.column()) ? "×" : "";
    case Qt::TextAlignmentRole:
        return Qt::AlignCenter;
    case Qt::ToolTipRole:
        return escapeToolTip(getName(TableSide::Objects, cell.row()) + '\n' +
                             getName(TableSide::Attributes, cell.column()));
    case Qt::BackgroundRole:
        if (isHiddenCell)
            return QBrush(getStyle().getTint(0.3F), Qt::BDiagPattern);
        return isSelected(TableSide::Objects, cell.row()) && isSelected(TableSide::Attributes, cell.column())
                   ? QVariant(getSelectedColour())
                   : QVariant();
    default:
        return {};
    }
}

QVariant CrossTableModel::headerData(int index, Qt::Orientation orientation, int role) const {
    const TableSide side = orientation == Qt::Vertical ? TableSide::Objects : TableSide::Attributes;
    if (!ground_ || index < 0 || index >= int(getSideNames(getTable(), side).size()))
        return {};
    QFont font = view_.font();
    switch (role) {
    case Qt::DisplayRole:
        return getName(side, index);
    case Qt::ToolTipRole:
        return escapeToolTip(getName(side, index));
    case Qt::FontRole:
        font.setStrikeOut(isHidden(side, index));
        font.setUnderline(side == TableSide::Objects && isSelected(side, index));
        return font;
    case Qt::BackgroundRole:
        return side == TableSide::Attributes && isSelected(side, index) ? QVariant(getSelectedColour()) : QVariant();
    default:
        return {};
    }
}

QString CrossTableModel::getName(TableSide side, int index) const {
    return toQString(side == TableSide::Objects ? getTable().objects[index] : ground_->whole.captions[index]);
}

bool CrossTableModel::isHidden(TableSide side, int index) const {
    return !getSideNames(ground_->visible.context, side).findExactly(getSideNames(getTable(), side)[index]);
}

bool CrossTableModel::isSelected(TableSide side, int index) const {
    return intent_ &&
           (side == TableSide::Objects ? std::ranges::includes(getTable().rows[index], *intent_)
                                       : std::ranges::binary_search(*intent_, std::uint32_t(index))) &&
           !isHidden(side, index);
}

} // namespace sparselens
