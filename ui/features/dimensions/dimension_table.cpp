#include "ui/features/dimensions/dimension_table.h"

#include "core/inspect/modality.h"
#include "core/steps/stability/stability_step.h"
#include "ui/shell/workspace/edits.h"
#include "ui/widgets/text.h"

#include <QLocale>

namespace sparselens {
namespace {

/// For example "│  └ " for the last child of a dimension that has a further sibling.
std::vector<QString> getBranches(const Space& space) {
    const std::size_t count = space.top.size();
    const Forest forest(space.result->model ? space.result->model->options.tree : Branching(), count);
    std::vector<std::size_t> lastChild(count);
    for (std::size_t dimension = 0; dimension < count; ++dimension) {
        if (const auto parent = forest.getParent(dimension))
            lastChild[*parent] = dimension;
    }
    std::vector<QString> branches(count);
    std::vector<QString> treePrefixes(count);
    for (std::size_t dimension = 0; dimension < count; ++dimension) {
        if (const auto parent = forest.getParent(dimension)) {
            const bool isLast = lastChild[*parent] == dimension;
            branches[dimension] = treePrefixes[*parent] + (isLast ? "└ " : "├ ");
            treePrefixes[dimension] = treePrefixes[*parent] + (isLast ? "    " : "│  ");
        }
    }
    return branches;
}

} // namespace

DimensionTable::DimensionTable(Workspace& workspace, QObject* parent)
    : QAbstractTableModel(parent), workspace_(workspace) {
    connect(&workspace, &Workspace::catalogueChanged, this, &DimensionTable::readCatalogue);
}

void DimensionTable::setSpace(SpacePtr space) {
    setCoherence({});
    beginResetModel();
    space_ = std::move(space);
    branches_ = space_ ? getBranches(*space_) : std::vector<QString>();
    annotations_.clear();
    reproducibility_.clear();
    endResetModel();
    readCatalogue();
}

void DimensionTable::setCoherence(ViewCoherence coherence) {
    if (!coherence_.views.empty()) {
        beginRemoveColumns({}, FirstCoherence, columnCount() - 1);
        coherence_ = {};
        modalities_.clear();
        endRemoveColumns();
    }
    if (!coherence.views.empty()) {
        beginInsertColumns({}, FirstCoherence, FirstCoherence + int(coherence.views.size()) - 1);
        coherence_ = std::move(coherence);
        if (coherence_.views.size() > 1)
            modalities_ = getModalities(coherence_.views, coherence_.values);
        endInsertColumns();
        emit dataChanged(index(0, Modality), index(rowCount() - 1, Modality));
    }
}

void DimensionTable::readCatalogue() {
    const Item* item = space_ ? workspace_.getItem(space_->item) : nullptr;
    if (item && item->annotations != annotations_) {
        annotations_ = item->annotations;
        emit dataChanged(index(0, Label), index(rowCount() - 1, Label));
    }
    std::vector<double> latest;
    for (const auto& [id, check] : workspace_.getCatalogue()) {
        if (item && check.metadata && check.step.kind == stabilityKind.name && check.inputs.front() == item->id)
            latest = check.metadata->report.get<StabilityReport>().reproducibility;
    }
    if (std::exchange(reproducibility_, latest) != latest && item)
        emit dataChanged(index(0, Reproducibility), index(rowCount() - 1, Reproducibility));
}

QString DimensionTable::getAnnotationText(std::size_t dimension) const {
    if (!annotations_.contains(dimension))
        return {};
    const auto& [label, tags, note] = annotations_.at(dimension);
    QStringList lines{toQString(label), toQString(tags), toQString(note)};
    lines.removeAll(QString());
    return lines.join('\n');
}

bool DimensionTable::matches(std::size_t dimension, const QString& text) const {
    return space_->topText[dimension].contains(text, Qt::CaseInsensitive) ||
           getAnnotationText(dimension).contains(text, Qt::CaseInsensitive) || text == QString::number(dimension);
}

int DimensionTable::rowCount(const QModelIndex& parent) const {
    return space_ && !parent.isValid() ? int(space_->top.size()) : 0;
}

int DimensionTable::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : FirstCoherence + int(coherence_.views.size());
}

QVariant DimensionTable::getValueAt(std::size_t dimension, int column) const {
    switch (column) {
    case Number:
        return qulonglong(dimension);
    case Label:
        return annotations_.contains(dimension) ? toQString(annotations_.at(dimension).label) : QString();
    case TopWords:
        return space_->topText[dimension];
    case ActiveWords:
        return qulonglong(space_->active[dimension]);
    case Peak:
        return space_->top[dimension].empty() ? 0.0 : double(space_->top[dimension].front().value);
    case Reproducibility:
        return reproducibility_.empty() ? QVariant() : reproducibility_.at(dimension);
    case Modality:
        return modalities_.empty() ? QString() : toQString(modalities_[dimension]);
    default:
        const std::optional<double> value = coherence_.values[std::size_t(column - FirstCoherence)][dimension];
        return value ? QVariant(*value) : QVariant();
    }
}

QVariant DimensionTable::data(const QModelIndex& index, int role) const {
    const int column = index.column();
    const bool isText = column == Label || column == TopWords || column == Modality;
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignVCenter | (isText ? Qt::AlignLeft : Qt::AlignRight));
    QVariant value = getValueAt(std::size_t(index.row()), column);
    if (role == sortRole)
        return value.isValid() ? value : QVariant(-2.0);
    if (role == Qt::EditRole)
        return value;
    if (role == Qt::ToolTipRole && column == Label && annotations_.contains(std::size_t(index.row())))
        return escapeToolTip(getAnnotationText(std::size_t(index.row())));
    if (role == Qt::ToolTipRole && isText && !value.toString().isEmpty())
        return escapeToolTip(value.toString());
    if (role != Qt::DisplayRole)
        return {};
    if (column == TopWords)
        return branches_[std::size_t(index.row())] + (value.toString().isEmpty() ? tr("(unused)") : value.toString());
    if (column == Number)
        return value.toString() + ' ';
    if (column >= Peak && !isText)
        return value.isValid() ? QString::number(value.toDouble(), 'f', 2) : "–";
    return isText ? value : QLocale().toString(value.toULongLong());
}

QVariant DimensionTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal)
        return {};
    const bool isCoherence = section >= FirstCoherence;
    const QString view =
        isCoherence ? toQString(coherence_.views.at(std::size_t(section - FirstCoherence))) : QString();
    if (role == Qt::DisplayRole)
        return QStringList{"#",        tr("Label"),           tr("Top words"), tr("Words"),
                           tr("Peak"), tr("Reproducibility"), tr("Modality")}
            .value(section, view);
    if (role == Qt::TextAlignmentRole && section >= ActiveWords && section != Modality)
        return int(Qt::AlignRight | Qt::AlignVCenter);
    if (role == Qt::InitialSortOrderRole)
        return section >= ActiveWords ? Qt::DescendingOrder : Qt::AscendingOrder;
    if (role != Qt::ToolTipRole)
        return {};
    const QStringList tips{tr("The column of the matrix, from 0"),
                           tr("Your name for it: double-click, or press F2"),
                           tr("The words with the largest values. Double-click one to go to it"),
                           tr("How many words are not zero"),
                           tr("The largest value"),
                           tr("Reproducibility: the mean correlation with its match in fits from other seeds"),
                           tr("The modalities in which its top words are alike")};
    return escapeToolTip(tips.value(
        section, tr("Coherence in %1: the mean cosine of the top ten words, minus that of random words").arg(view)));
}

Qt::ItemFlags DimensionTable::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index) | (index.column() == Label ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool DimensionTable::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (index.column() != Label || role != Qt::EditRole)
        return false;
    labelDimension(workspace_, {space_->item, std::size_t(index.row())}, value.toString().simplified().toStdString());
    return true;
}

DimensionFilter::DimensionFilter(DimensionTable& table) : QSortFilterProxyModel(&table), table_(table) {
    setSourceModel(&table);
    setSortRole(DimensionTable::sortRole);
    setSortCaseSensitivity(Qt::CaseInsensitive);
}

void DimensionFilter::setText(const QString& text) {
    text_ = text;
    // Removing scattered rows one range at a time is quadratic.
    invalidate();
}

bool DimensionFilter::filterAcceptsRow(int row, const QModelIndex&) const {
    return table_.matches(std::size_t(row), text_);
}

} // namespace sparselens
