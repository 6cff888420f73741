#include "ui/features/meaning/annotation_table.h"

#include "ui/shell/workspace/edits.h"
#include "ui/widgets/text.h"

namespace sparselens {
namespace {

/// Null for a column that cannot be edited.
std::string Annotation::* getAnnotationFieldAt(int column) {
    return column == AnnotationTable::Label  ? &Annotation::label
           : column == AnnotationTable::Tags ? &Annotation::tags
           : column == AnnotationTable::Note ? &Annotation::note
                                             : nullptr;
}

} // namespace

AnnotationTable::AnnotationTable(Workspace& workspace, QObject* parent)
    : QAbstractTableModel(parent), workspace_(workspace) {}

void AnnotationTable::show(const SpacePtr& space, const Annotations& annotations) {
    if (space != space_) {
        beginResetModel();
        space_ = space;
        annotations_ = annotations;
        suggestions_ = {};
        endResetModel();
    } else if (std::exchange(annotations_, annotations) != annotations) {
        emit dataChanged(index(0, Label), index(rowCount() - 1, Note));
    }
}

void AnnotationTable::setSuggestions(LabelSuggestions suggestions) {
    suggestions_ = std::move(suggestions);
    emit dataChanged(index(0, Suggestion), index(rowCount() - 1, Correlation));
}

int AnnotationTable::rowCount(const QModelIndex& parent) const {
    return space_ && !parent.isValid() ? int(space_->top.size()) : 0;
}

int AnnotationTable::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

std::span<const LabelSuggestion> AnnotationTable::getLabelSuggestions(std::size_t dimension) const {
    return suggestions_.byDimension.empty() ? std::span<const LabelSuggestion>() : suggestions_.byDimension[dimension];
}

QVariant AnnotationTable::getValueAt(std::size_t dimension, int column) const {
    if (const auto field = getAnnotationFieldAt(column))
        return annotations_.contains(dimension) ? toQString(annotations_.at(dimension).*field) : QString();
    if (column == Number || column == TopWords)
        return column == Number ? QVariant(qulonglong(dimension)) : space_->topText[dimension];
    const std::span<const LabelSuggestion> found = getLabelSuggestions(dimension);
    if (column == Suggestion)
        return found.empty() ? QString() : toQString(found.front().property);
    return found.empty() ? 0.0 : found.front().correlation;
}

QVariant AnnotationTable::data(const QModelIndex& index, int role) const {
    const int column = index.column();
    const auto dimension = std::size_t(index.row());
    QVariant value = getValueAt(dimension, column);
    if (role == Qt::DisplayRole && column == Correlation)
        return value == 0.0 ? QString() : QString::number(value.toDouble(), 'f', 2);
    if (role == Qt::DisplayRole || role == Qt::EditRole)
        return value;
    if (role != Qt::ToolTipRole || column == Number)
        return {};
    QStringList lines{value.toString()};
    if (column == Suggestion || column == Correlation) {
        lines.clear();
        for (const auto& [property, correlation] : getLabelSuggestions(dimension))
            lines.append(QString::number(correlation, 'f', 2) + "  " + toQString(property));
    }
    return lines.value(0).isEmpty() ? QVariant() : escapeToolTip(lines.join('\n'));
}

QVariant AnnotationTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
        return QStringList{"#", tr("Label"), tr("Top words"), tr("Suggested"), "r", tr("Tags"), tr("Note")}.at(section);
    return role == Qt::InitialSortOrderRole && section == Correlation ? Qt::DescendingOrder : QVariant();
}

Qt::ItemFlags AnnotationTable::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index) |
           (getAnnotationFieldAt(index.column()) ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool AnnotationTable::setData(const QModelIndex& index, const QVariant& value, int role) {
    const auto field = getAnnotationFieldAt(index.column());
    if (!field || role != Qt::EditRole)
        return false;
    const auto dimension = std::size_t(index.row());
    if (const QString text = value.toString().simplified(); text != getValueAt(dimension, index.column())) {
        annotateDimensions(workspace_, space_->item,
                           headerData(index.column(), Qt::Horizontal, Qt::DisplayRole).toString().toLower(),
                           [=](Annotations& all) { all[dimension].*field = text.toStdString(); });
    }
    return true;
}

} // namespace sparselens
