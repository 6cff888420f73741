#include "ui/plot/result_table_view.h"

#include "core/figure/table_formats.h"
#include "ui/plot/export_handler.h"
#include "ui/theme/icons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/tables.h"
#include "ui/widgets/text.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QHeaderView>
#include <QMenu>
#include <QTableView>
#include <QToolButton>

namespace sparselens {

class ResultTableView::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void reset(ResultTable visibleTable) {
        beginResetModel();
        table = std::move(visibleTable);
        order.resize(table.rows.size());
        std::iota(order.begin(), order.end(), 0);
        endResetModel();
    }

    [[nodiscard]] int getSourceRow(std::size_t row) const { return int(std::ranges::find(order, row) - order.begin()); }

    [[nodiscard]] ResultTable getSortedTable() const {
        ResultTable copy = table;
        std::ranges::transform(order, copy.rows.begin(), [this](std::size_t row) { return table.rows[row]; });
        return copy;
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : int(order.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : int(table.columns.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const std::size_t row = order[index.row()];
        const bool isNumber = std::holds_alternative<Score>(table.rows[row][index.column()]);
        if (role == Qt::DisplayRole)
            return toQString(table.formatCellAt(row, index.column())) + getColumnGap(index.column());
        if (role == Qt::ToolTipRole && !isNumber)
            return escapeToolTip(toQString(table.formatCellAt(row, index.column())));
        if (role == Qt::TextAlignmentRole)
            return getAlignment(isNumber);
        if (role == Qt::FontRole && table.isBest(row, index.column())) {
            QFont bold;
            bold.setBold(true);
            return bold;
        }
        return {};
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
            return toQString(table.columns[section].heading) + getColumnGap(section);
        if (orientation == Qt::Horizontal && role == Qt::ToolTipRole)
            return escapeToolTip(toQString(table.columns[section].heading));
        if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole)
            return getAlignment(table.isNumeric(section));
        return {};
    }

    void sort(int column, Qt::SortOrder direction) override {
        if (column < 0 || column >= int(table.columns.size()))
            return;
        emit layoutAboutToBeChanged();
        const std::vector<std::size_t> before = order;
        const auto getKey = [&](std::size_t row) {
            const Cell& cell = table.rows[row][column];
            const auto* score = std::get_if<Score>(&cell);
            const auto* text = std::get_if<std::string>(&cell);
            return std::pair(score ? score->value : -HUGE_VAL, text ? std::string_view(*text) : std::string_view());
        };
        std::ranges::stable_sort(order, [&](std::size_t left, std::size_t right) {
            return direction == Qt::AscendingOrder ? getKey(left) < getKey(right) : getKey(right) < getKey(left);
        });
        for (const QModelIndex& kept : persistentIndexList())
            changePersistentIndex(kept, index(getSourceRow(before[kept.row()]), kept.column()));
        emit layoutChanged();
    }

    ResultTable table;
    std::vector<std::size_t> order; ///< The table's row at each display position.

private:
    /// Numbers are right-aligned, and would touch left-aligned text.
    [[nodiscard]] QString getColumnGap(std::size_t column) const {
        const auto isNumber = [&](std::size_t at) { return std::holds_alternative<Score>(table.rows.front()[at]); };
        const bool isNeeded =
            !table.rows.empty() && column + 1 < table.columns.size() && isNumber(column) && !isNumber(column + 1);
        return isNeeded ? "\u00a0\u00a0" : "";
    }

    static int getAlignment(bool isNumber) {
        return int((isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    }
};

ResultTableView::ResultTableView(const QString& accessibleName)
    : model_(new Model(this)), title_(new ElidedLabel(TextRole::Heading)), note_(makePlainLabel({}, TextRole::Muted)),
      view_(new QTableView) {
    setAccessibleName(accessibleName);
    setFocusProxy(view_);
    styleTable(*view_, accessibleName);
    view_->setModel(model_);
    view_->setSortingEnabled(true);
    view_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view_->horizontalHeader()->setResizeContentsPrecision(60);
    view_->horizontalHeader()->setMaximumSectionSize(16 * fontMetrics().height());
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid())
            emit rowSelected(model_->order[index.row()]);
    });
    connect(view_, &QTableView::activated, this,
            [this](const QModelIndex& index) { emit rowActivated(model_->order[index.row()]); });

    addExportActions();
    auto* button = new QToolButton;
    button->setIcon(loadIcon("export"));
    button->setIconSize({14, 14});
    button->setAutoRaise(true);
    button->setToolTip(tr("Copy or export the table"));
    button->setAccessibleName(tr("Export %1").arg(accessibleName));
    button->setPopupMode(QToolButton::InstantPopup);
    button->addActions(actions());
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(title_, 0, 0);
    layout->addWidget(button, 0, 1);
    layout->addWidget(view_, 1, 0, 1, 2);
    layout->addWidget(note_, 2, 0, 1, 2);
    layout->setColumnStretch(0, 1);
    layout->setRowStretch(1, 1);
}

void ResultTableView::addExportActions() {
    for (const TableFormat& format : tableFormats) {
        addAction(tr("Copy as %1").arg(format.name), this, [this, format] {
            QGuiApplication::clipboard()->setText(toQString(format.toText(model_->getSortedTable())));
        });
    }
    actions().front()->setShortcut(QKeySequence::Copy);
    actions().front()->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    addAction(QString())->setSeparator(true);
    for (const TableFormat& format : tableFormats) {
        addAction(tr("Export as %1…").arg(format.name), this,
                  [this, format] { getExportHandler(*this).promptExport(model_->getSortedTable(), format); });
    }
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

void ResultTableView::setTable(ResultTable table) {
    title_->setText(toQString(table.title));
    note_->setText(toQString(table.note));
    note_->setVisible(!table.note.empty());
    model_->reset(std::move(table));
    view_->horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
    view_->resizeColumnsToContents();
    for (int column = 0; column < model_->columnCount({}); ++column)
        view_->setColumnWidth(column, view_->columnWidth(column) + fontMetrics().height() / 2);
    for (int column = 0; sharesWidth_ && column < model_->columnCount({}); ++column) {
        view_->horizontalHeader()->setSectionResizeMode(
            column, model_->table.isNumeric(column) ? QHeaderView::Interactive : QHeaderView::Stretch);
    }
    if (sharesWidth_)
        view_->horizontalHeader()->setMaximumSectionSize(-1);
    view_->setWordWrap(wrapsText_ && model_->order.size() <= 200);
    if (view_->wordWrap())
        view_->resizeRowsToContents();
    fitRows(maxRows_);
}

void ResultTableView::wrapText() {
    wrapsText_ = true;
    connect(
        view_->horizontalHeader(), &QHeaderView::sectionResized, this,
        [this] {
            if (view_->wordWrap())
                view_->resizeRowsToContents();
        },
        Qt::QueuedConnection);
}

const ResultTable& ResultTableView::getTable() const {
    return model_->table;
}

void ResultTableView::fitRows(int maximum) {
    maxRows_ = maximum;
    if (maximum == 0)
        return;
    // Includes the height of a horizontal scroll bar.
    const int rows = std::min(maximum, int(model_->order.size()));
    view_->setFixedHeight(view_->horizontalHeader()->sizeHint().height() +
                          rows * view_->verticalHeader()->defaultSectionSize() +
                          style()->pixelMetric(QStyle::PM_ScrollBarExtent) + 2 * view_->frameWidth());
}

void ResultTableView::selectTableRow(std::size_t row) {
    view_->setCurrentIndex(model_->index(model_->getSourceRow(row), 0));
}

} // namespace sparselens
