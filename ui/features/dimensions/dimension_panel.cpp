#include "ui/features/dimensions/dimension_panel.h"

#include "core/figure/model_figures.h"
#include "ui/features/dimensions/dimension_table.h"
#include "ui/plot/figure_view.h"
#include "ui/shell/pictures/picture_strip.h"
#include "ui/shell/views/cell_editing.h"
#include "ui/shell/views/space_state.h"
#include "ui/shell/workspace/item_text.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/tables.h"
#include "ui/widgets/text.h"

#include <QAction>
#include <QComboBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QTableView>

namespace sparselens {

DimensionPanel::DimensionPanel(Workbench& workbench, SpaceLoader& loader)
    : workbench_(workbench), loader_(loader), histogramQuery_(workbench.getWorkspace().getJobs()),
      model_(new DimensionTable(workbench.getWorkspace(), this)), filter_(new DimensionFilter(*model_)),
      name_(new ElidedLabel), choices_(new QComboBox), shape_(new ElidedLabel(TextRole::Muted)), table_(new QTableView),
      topWords_(new FigureView(tr("Top words"))), histogram_(new FigureView(tr("Activations"))),
      coherence_(new FigureView(tr("Coherence"))), pictures_(new PictureStrip(workbench.getWorkspace())) {
    setObjectName(isSparse() ? "sparse" : "dense");
    setUpTable();
    state_ = new EmptyState(makeSplitter(Qt::Vertical, {{table_, 23}, {makeFigures(), 20}}));
    makeColumnLayout({makeHeader(), {state_, 1}}, this, Margins::None);
    setFocusProxy(table_);

    Selection& selection = workbench.getWorkspace().getSelection();
    connect(&workbench.getComparison(), &Comparison::changed, this, &DimensionPanel::showSpace);
    connect(&workbench.getComparison(), &Comparison::coherenceChanged, this, &DimensionPanel::showCoherence);
    connect(&selection, &Selection::dimensionChanged, this, &DimensionPanel::showSelectedDimension);
    connect(&selection, &Selection::dimensionFollowed, this, &DimensionPanel::showSelectedDimension);
    connect(topWords_, &FigureView::linkActivated, this, [&selection](const Link& link) { selection.follow(link); });
}

void DimensionPanel::resizeEvent(QResizeEvent*) {
    showColumns();
}

bool DimensionPanel::isSparse() const {
    return &loader_ == &workbench_.getComparison().getSparseLoader();
}

QLayout* DimensionPanel::makeHeader() {
    QLabel* side = makePlainLabel(isSparse() ? tr("Sparse") : tr("Dense"), TextRole::Title);
    side->setWordWrap(false);
    choices_->setAccessibleName(tr("Modality of the joint model"));
    choices_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    choices_->hide();
    connect(choices_, &QComboBox::activated, this,
            [this] { workbench_.getComparison().selectDenseItem(choices_->currentData().toLongLong()); });

    auto* header = new QGridLayout;
    header->setVerticalSpacing(0);
    header->setHorizontalSpacing(10);
    header->setRowMinimumHeight(0, choices_->sizeHint().height());
    header->setColumnStretch(1, 1);
    header->addWidget(side, 0, 0);
    header->addWidget(name_, 0, 1);
    header->addWidget(choices_, 0, 1);
    header->addWidget(shape_, 1, 0, 1, 2);
    return header;
}

void DimensionPanel::setUpTable() {
    styleTable(*table_, isSparse() ? tr("Sparse dimensions") : tr("Dense dimensions"));
    table_->setModel(filter_);
    enableCellEditing(*table_, workbench_.getWorkspace());
    table_->sortByColumn(DimensionTable::Number, Qt::AscendingOrder);
    table_->setSortingEnabled(true);
    QHeaderView& header = *table_->horizontalHeader();
    const int digit = fontMetrics().horizontalAdvance('0');
    header.setDefaultSectionSize(10 * digit);
    header.setSectionResizeMode(DimensionTable::TopWords, QHeaderView::Stretch);
    header.resizeSection(DimensionTable::Number, 6 * digit);
    header.resizeSection(DimensionTable::Label, 12 * digit);
    header.resizeSection(DimensionTable::ActiveWords, 8 * digit);
    header.resizeSection(DimensionTable::Reproducibility, 15 * digit);
    header.resizeSection(DimensionTable::Modality, 10 * digit);
    header.resizeSection(DimensionTable::Peak, 7 * digit);

    const auto publish = [this] {
        if (const auto dimension = currentDimension(); dimension && !updating_)
            workbench_.getWorkspace().getSelection().setDimension({model_->getSpace()->item, *dimension});
    };
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this, publish] {
        publish();
        showFigures();
    });
    connect(table_, &QTableView::pressed, this, publish);
    addTableActions();
    connect(table_, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
        followWordAt(index, table_->viewport()->mapFromGlobal(QCursor::pos()).x() - table_->visualRect(index).x());
    });
    connect(model_, &DimensionTable::dataChanged, this, &DimensionPanel::showColumns);
    connect(model_, &DimensionTable::dataChanged, this, &DimensionPanel::showFigures);
}

void DimensionPanel::addTableActions() {
    table_->setContextMenuPolicy(Qt::ActionsContextMenu);
    const auto add = [this](const QString& text, Qt::Key key, const std::function<void()>& run) {
        table_->addAction(text, key, this, run)->setShortcutContext(Qt::WidgetShortcut);
    };
    add(tr("&Label This Dimension"), Qt::Key_F2, [this] { editLabel(); });
    add(tr("&Sort by This Column"), Qt::Key_F4, [this] {
        const int column = std::max(0, table_->currentIndex().column());
        const bool isDescending = filter_->sortColumn() == column && filter_->sortOrder() == Qt::DescendingOrder;
        table_->sortByColumn(column, isDescending ? Qt::AscendingOrder : Qt::DescendingOrder);
    });
}

QWidget* DimensionPanel::makeFigures() {
    auto* figures = new QWidget;
    auto* grid = new QGridLayout(figures);
    grid->setContentsMargins({});
    grid->setSpacing(4);
    QBoxLayout* beside = makeColumnLayout({{histogram_, 1}, {coherence_, 1}});
    grid->addWidget(topWords_, 0, 0);
    grid->addLayout(beside, 0, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    grid->addWidget(pictures_, 1, 0, 1, 2);
    coherence_->hide();
    return figures;
}

void DimensionPanel::setFilter(const QString& text) {
    const QScopedValueRollback guard(updating_, true);
    filter_->setText(text.trimmed());
    if (!table_->currentIndex().isValid())
        table_->selectRow(0);
    showFigures();
}

void DimensionPanel::editLabel() {
    if (!currentDimension())
        return;
    table_->showColumn(DimensionTable::Label);
    table_->setFocus();
    table_->setCurrentIndex(table_->currentIndex().siblingAtColumn(DimensionTable::Label));
    table_->edit(table_->currentIndex());
}

std::optional<std::size_t> DimensionPanel::currentDimension() const {
    const QModelIndex index = filter_->mapToSource(table_->currentIndex());
    return index.isValid() ? std::optional<std::size_t>(index.row()) : std::nullopt;
}

void DimensionPanel::showSpace() {
    showHeader();
    showSpaceState(*state_, workbench_, loader_);
    if (loader_.getSpace() != model_->getSpace()) {
        const QScopedValueRollback guard(updating_, true);
        model_->setSpace(loader_.getSpace());
        table_->selectRow(0);
        table_->scrollToTop();
        showCoherence();
        showSelectedDimension();
    }
    showColumns();
}

void DimensionPanel::showColumns() {
    // The top words get all remaining width: every word is active in a dense dimension, and these are rarely labelled.
    const bool isJoint = !model_->getCoherence().views.empty();
    const bool hasLabels = loader_.getItem() && !loader_.getItem()->labels.empty();
    const bool isLabelling = table_->currentIndex().column() == DimensionTable::Label;
    const bool isCrowded = !isSparse() || isJoint || width() < 35 * fontMetrics().height();
    table_->setColumnHidden(DimensionTable::ActiveWords, isCrowded);
    table_->setColumnHidden(DimensionTable::Reproducibility, !model_->hasReproducibility());
    table_->setColumnHidden(DimensionTable::Modality, model_->getCoherence().views.size() < 2);
    table_->setColumnHidden(DimensionTable::Peak, isCrowded || model_->hasReproducibility());
    table_->setColumnHidden(DimensionTable::Label, isCrowded && !hasLabels && !isLabelling);
}

void DimensionPanel::showHeader() {
    const Item* item = loader_.getItem();
    name_->setText(item ? toQString(item->name) : QString());
    shape_->setText(item ? getShape(*item) : " ");
    choices_->clear();
    for (const ItemId id : isSparse() ? std::vector<ItemId>() : workbench_.getComparison().getDenseChoices())
        choices_->addItem(toQString(workbench_.getWorkspace().getItem(id)->name), qlonglong(id));
    choices_->setCurrentIndex(choices_->findData(qlonglong(item ? item->id : 0)));
    choices_->setVisible(choices_->count() > 1);
    name_->setVisible(choices_->count() <= 1);
}

void DimensionPanel::showCoherence() {
    if (isSparse() && loader_.getSpace() == model_->getSpace()) {
        model_->setCoherence(workbench_.getComparison().getCoherence());
        // The new columns would stay unselected.
        table_->selectionModel()->select(table_->currentIndex(),
                                         QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        showColumns();
    }
    showFigures();
}

void DimensionPanel::showSelectedDimension() {
    const DimensionRef selected = workbench_.getWorkspace().getSelection().getDimension();
    const QModelIndex source = model_->index(int(selected.index), DimensionTable::TopWords);
    if (!source.isValid() || selected.item != model_->getSpace()->item)
        return;
    if (!filter_->mapFromSource(source).isValid())
        emit selectionFilteredOut();
    const QScopedValueRollback guard(updating_, true);
    if (currentDimension() != selected.index) {
        table_->setCurrentIndex(filter_->mapFromSource(source));
        table_->scrollTo(table_->currentIndex(), QAbstractItemView::PositionAtCenter);
    }
}

void DimensionPanel::showFigures() {
    const SpacePtr space = model_->getSpace();
    const auto dimension = currentDimension();
    coherence_->setVisible(!model_->getCoherence().views.empty());
    if (!dimension || !loader_.getItem()) {
        histogramQuery_.cancel();
        topWords_->setFigure({.title = space ? tr("No dimension matches").toStdString() : ""});
        histogram_->setFigure({});
        pictures_->showWords({});
        coherence_->setFigure({});
        return;
    }
    const auto& labels = loader_.getItem()->labels;
    Figure top = makeTopWordsFigure(space->getVectors(), space->top[*dimension]);
    top.title = labels.contains(*dimension) ? labels.at(*dimension) : tr("Dimension %1").arg(*dimension).toStdString();
    topWords_->setFigure(std::move(top));
    pictures_->showWords(listRankedWords(space->getVectors().words(), space->top[*dimension]),
                         space->getVectors().getRowInfo());

    std::vector<std::optional<double>> coherence;
    for (const Coherence& view : model_->getCoherence().values)
        coherence.push_back(view[*dimension]);
    coherence_->setFigure(makeCoherenceFigure(model_->getCoherence().views, coherence));
    histogramQuery_.run(
        [space, dimension](const TaskContext&) { return makeActivationsFigure(space->getVectors(), *dimension); },
        [this](Figure figure) { histogram_->setFigure(std::move(figure)); });
}

void DimensionPanel::followWordAt(const QModelIndex& index, int x) {
    if (index.column() != DimensionTable::TopWords)
        return;
    const Space& space = *model_->getSpace();
    const auto dimension = std::size_t(filter_->mapToSource(index).row());
    const Ranking& top = space.top[dimension];
    x -= table_->fontMetrics().horizontalAdvance(index.data().toString().chopped(space.topText[dimension].size()));
    for (std::size_t count = 1; count <= top.size(); ++count) {
        if (x <= table_->fontMetrics().horizontalAdvance(toQString(listWords(space.getVectors().words(), top, count)) +
                                                         ", ")) {
            workbench_.getWorkspace().getSelection().follow(
                {.word = std::string(space.getVectors().words()[top[count - 1].index])});
            return;
        }
    }
}

} // namespace sparselens
