#include "core/base/text.h"
#include "core/inspect/dimensions.h"
#include "core/io/benchmarks/read_norms.h"
#include "ui/features/meaning/annotation_table.h"
#include "ui/features/meaning/label_transfer.h"
#include "ui/features/meaning/space_page.h"
#include "ui/shell/datasets/test_data.h"
#include "ui/shell/pictures/picture_strip.h"
#include "ui/shell/views/cell_editing.h"
#include "ui/shell/views/form_state.h"
#include "ui/shell/workspace/edits.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/tables.h"
#include "ui/widgets/text.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSortFilterProxyModel>
#include <QTableView>

#include <set>

namespace sparselens {
namespace {

class LabelsPage final : public SpacePage {
public:
    explicit LabelsPage(Workbench& workbench)
        : SpacePage(workbench), model_(new AnnotationTable(workspace_, this)), pictures_(new PictureStrip(workspace_)),
          suggesting_(workspace_.getJobs()) {
        setUpTable();
        auto* search = new QLineEdit;
        search->setAccessibleName(tr("Find by word, label, tag or note"));
        search->setPlaceholderText(search->accessibleName());
        search->setClearButtonEnabled(true);
        connect(search, &QLineEdit::textChanged, rows_, &QSortFilterProxyModel::setFilterFixedString);
        (new FormState(workspace_, "label_search", this))->bindField("text", search);

        auto* top = new QHBoxLayout;
        top->addWidget(search, 1);
        addButton(*top, tr("Suggest From"))->setMenu(norms_);
        (carry_ = addButton(*top, tr("Carry Over From")))->setMenu(new QMenu(this));
        connect(addButton(*top, tr("Import…")), &QPushButton::clicked, this,
                [this] { promptLabelImport(this, workspace_, getSpace()); });
        connect(addButton(*top, tr("Export…")), &QPushButton::clicked, this,
                [this] { promptLabelExport(this, workspace_, getSpace()); });
        auto* below = new QHBoxLayout;
        below->addWidget(note_, 1);
        connect(acceptOne_ = addButton(*below, tr("Accept")), &QPushButton::clicked, this, &LabelsPage::acceptCurrent);
        connect(acceptAll_ = addButton(*below, tr("Accept for All Unlabelled")), &QPushButton::clicked, this, [this] {
            annotateDimensions(workspace_, getItem().id, tr("suggested labels"),
                               [found = model_->getSuggestions()](Annotations& all) { acceptSuggestions(all, found); });
        });

        makeColumnLayout({top, {table_, 1}, pictures_, below}, this);
        setFocusProxy(table_);
    }

private:
    static QPushButton* addButton(QBoxLayout& row, const QString& text) {
        auto* button = new QPushButton(text);
        row.addWidget(button);
        return button;
    }

    void setUpTable() {
        rows_->setSourceModel(model_);
        rows_->setSortRole(Qt::EditRole);
        rows_->setSortCaseSensitivity(Qt::CaseInsensitive);
        rows_->setFilterKeyColumn(-1);
        rows_->setFilterCaseSensitivity(Qt::CaseInsensitive);
        styleTable(*table_, tr("Labels"));
        table_->setModel(rows_);
        enableCellEditing(*table_, workspace_);
        table_->sortByColumn(AnnotationTable::Number, Qt::AscendingOrder);
        table_->setSortingEnabled(true);
        for (int column = 0; const int digits : {6, 20, 0, 20, 6, 12, 12})
            table_->setColumnWidth(column++, digits * fontMetrics().horizontalAdvance('0'));
        table_->horizontalHeader()->setSectionResizeMode(AnnotationTable::TopWords, QHeaderView::Stretch);
        connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
            if (const auto dimension = getCurrentDimension(); dimension && table_->hasFocus())
                workspace_.getSelection().setDimension({model_->getSpace()->item, *dimension});
            showCurrent();
        });
    }

    [[nodiscard]] std::optional<std::size_t> getCurrentDimension() const {
        const QModelIndex index = rows_->mapToSource(table_->currentIndex());
        return index.isValid() ? std::optional<std::size_t>(index.row()) : std::nullopt;
    }

    void refresh() override {
        if (model_->getSpace() != getSpace())
            suggesting_.cancel();
        model_->show(getSpace(), getItem().annotations);
        if (const DimensionRef selected = workspace_.getSelection().getDimension(); !getCurrentDimension())
            table_->setCurrentIndex(rows_->mapFromSource(
                model_->index(selected.item == getItem().id ? int(selected.index) : 0, AnnotationTable::Label)));
        showCurrent();

        carry_->menu()->clear();
        for (const auto& [id, other] : workspace_.getCatalogue()) {
            if (id != getItem().id && !other.annotations.empty())
                carry_->menu()->addAction(escapeCaption(toQString(other.name)), this,
                                          [this, from = id] { transferLabels(workspace_, from, getSpace()); });
        }
        carry_->setEnabled(!carry_->menu()->isEmpty());
        query_.run([items = workspace_.getCatalogue()](const TaskContext&) { return listAvailableData(items); },
                   [this](const std::vector<TestData>& found) { listNorms(found); });
    }

    void listNorms(const std::vector<TestData>& found) {
        norms_->clear();
        std::set<std::vector<std::filesystem::path>> listed;
        for (const TestData& each : found) {
            if (each.kind == DataKind::Norms && listed.insert(each.reading.files).second)
                norms_->addAction(escapeCaption(toQString(each.name)), this, [this, each] { suggest(each.reading); });
        }
        norms_->addAction(tr("A File of Norms…"), this, [this] {
            promptForPath(this, {tr("Suggest Labels from Norms")},
                          [this](const std::filesystem::path& file) { suggest({{file}}); });
        });
    }

    void suggest(const EvaluationData& reading) {
        note_->setText(tr("Correlating…"));
        suggesting_.run(
            [reading, model = Candidate{getItem().name, getSpace()->result->vectors}](const TaskContext& task) {
                return suggestLabels(
                    model,
                    readNorms(reading.files.front(), {{}, reading.threshold, reading.columns, reading.member}, task)
                        .norms,
                    task);
            },
            [this](LabelSuggestions found) {
                model_->setSuggestions(std::move(found));
                table_->sortByColumn(AnnotationTable::Correlation, Qt::DescendingOrder);
                table_->setCurrentIndex(rows_->index(0, AnnotationTable::Label));
                showCurrent();
            },
            [this](const QString& message) {
                showCurrent();
                emit workspace_.failed(tr("No labels could be suggested."), message);
            });
    }

    void showCurrent() {
        const LabelSuggestions& found = model_->getSuggestions();
        const std::optional<std::size_t> dimension = getCurrentDimension();
        const bool hasSuggestions = !found.byDimension.empty();
        table_->setColumnHidden(AnnotationTable::Suggestion, !hasSuggestions);
        table_->setColumnHidden(AnnotationTable::Correlation, !hasSuggestions);
        acceptOne_->setVisible(hasSuggestions);
        acceptOne_->setEnabled(hasSuggestions && dimension && !found.byDimension[*dimension].empty());
        acceptAll_->setVisible(hasSuggestions);
        note_->setText(hasSuggestions ? tr("Pearson's r over %1, for the best of %2 if it beats chance.")
                                            .arg(toQString(formatCount(found.concepts, "concept")),
                                                 toQString(formatCount(found.properties, "property", "properties")))
                                      : tr("Type in a cell to label, tag or annotate its dimension."));
        const SpacePtr& listed = model_->getSpace();
        pictures_->showWords(dimension ? listRankedWords(listed->getVectors().words(), listed->top[*dimension])
                                       : std::vector<std::string>(),
                             dimension ? listed->getVectors().getRowInfo() : nullptr);
    }

    void acceptCurrent() {
        const std::size_t dimension = getCurrentDimension().value();
        labelDimension(workspace_, {getItem().id, dimension},
                       model_->getSuggestions().byDimension[dimension].front().property);
        if (const QModelIndex next = rows_->index(table_->currentIndex().row() + 1, AnnotationTable::Label);
            next.isValid())
            table_->setCurrentIndex(next);
    }

    AnnotationTable* model_;
    QSortFilterProxyModel* rows_ = new QSortFilterProxyModel(this);
    QTableView* table_ = new QTableView;
    PictureStrip* pictures_;
    QMenu* norms_ = new QMenu(this);
    QPushButton* carry_ = nullptr;
    QPushButton* acceptOne_ = nullptr;
    QPushButton* acceptAll_ = nullptr;
    QLabel* note_ = new ElidedLabel(TextRole::Muted);
    LatestTaskRunner suggesting_;
};

} // namespace

QWidget* makeLabelsPage(Workbench& workbench) {
    return new LabelsPage(workbench);
}

} // namespace sparselens
