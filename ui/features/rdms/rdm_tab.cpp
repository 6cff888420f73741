#include "ui/features/rdms/rdm_tab.h"

#include "ui/features/rdms/participant_files.h"
#include "ui/features/rdms/source_list.h"
#include "ui/plot/heatmap_view.h"
#include "ui/shell/views/form_state.h"
#include "ui/shell/views/space_state.h"
#include "ui/shell/views/word_chooser.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QSplitter>
#include <QTabWidget>

namespace sparselens {

RdmTab::RdmTab(Workbench& workbench)
    : EmptyState(new QWidget), workspace_(workbench.getWorkspace()), comparison_(workbench.getComparison()),
      sources_(new SourceList(workspace_, comparison_, [this] { invalidate(); })),
      words_(new WordChooser(workspace_, [this] { invalidate(); })), order_(new QComboBox), scale_(new QComboBox),
      difference_(new QCheckBox(tr("Difference of the first two"))), levels_(new QTabWidget),
      heatmaps_(new HeatmapView(tr("RDMs"))), secondLevel_(new HeatmapView(tr("Second level"))),
      note_(makePlainLabel({}, TextRole::Muted)), values_(new ElidedLabel),
      shared_(new FigureView(tr("Shared dimensions"))), sparse_(workspace_), query_(workspace_.getJobs()) {
    QSplitter* first = makeSplitter(Qt::Vertical, {{heatmaps_, 5}, {shared_, 2}});
    states_ = {new EmptyState(first), new EmptyState(secondLevel_)};
    levels_->setAccessibleName(tr("Level"));
    levels_->setDocumentMode(true);
    levels_->addTab(states_[0], tr("Words"));
    levels_->addTab(states_[1], tr("Second Level"));
    values_->setObjectName("rdm-values");
    values_->setText(tr("Scroll to zoom, drag to move, and click a cell to see what its words share."));
    auto* layout = new QGridLayout(widget(0));
    layout->addWidget(makeSidebar(workbench.makeActionButton("add-participants", tr("Add Participants…"))), 0, 0, 4, 1);
    layout->addWidget(levels_, 0, 1);
    layout->addWidget(values_, 1, 1);
    layout->addWidget(note_, 2, 1);
    auto* state = new FormState(workspace_, "rdms", this);
    layout->addWidget(new ParticipantFiles(workspace_, *state), 3, 1);
    layout->setColumnStretch(1, 1);
    layout->setRowStretch(0, 1);
    setFocusProxy(sources_);

    sources_->bindState(*state);
    words_->bindState(*state);
    state->bindField("order", order_);
    state->bindField("scale", scale_);
    state->bindField("difference", difference_);
    state->bindField("level", levels_);

    Selection& selection = workspace_.getSelection();
    connect(levels_, &QTabWidget::currentChanged, this, &RdmTab::compute);
    for (const HeatmapView* view : {heatmaps_, secondLevel_})
        connect(view, &HeatmapView::cellHovered, this, &RdmTab::showValues);
    connect(heatmaps_, &HeatmapView::cellSelected, this, [this, &selection](QPoint cell) {
        std::vector<std::string> words{getVisibleWords()[cell.y()].link.word.value()};
        if (cell.x() != cell.y())
            words.push_back(getVisibleWords()[cell.x()].link.word.value());
        selection.setWords(words);
    });
    connect(shared_, &FigureView::linkActivated, this, [this, &selection](const Link& link) {
        const ItemId model = sparse_.getItem()->id;
        selection.setItem(model);
        selection.follow(link, model);
    });
    connect(&selection, &Selection::wordsChanged, this, &RdmTab::showSelectedWords);
    connect(&sparse_, &SpaceLoader::changed, this, &RdmTab::showSelectedWords);
    connect(&workspace_, &Workspace::aboutToLeaveProject, this, [this] { sparse_.load(0); });
    connect(state, &FormState::valuesRestored, this, &RdmTab::invalidate);
    connect(&workspace_, &Workspace::filesChanged, this, &RdmTab::invalidate);
    connect(&comparison_, &Comparison::changed, this, [this, &workbench] { showProjectState(*this, workbench); });
    showProjectState(*this, workbench);
}

QWidget* RdmTab::makeSidebar(const ActionButton& addParticipants) {
    auto* add = new QPushButton(addParticipants.text);
    connect(add, &QPushButton::clicked, this, addParticipants.run);
    order_->setAccessibleName(tr("Order"));
    order_->addItems({tr("In the order given"), tr("By category"), tr("Clustered by the first")});
    order_->setCurrentIndex(int(RdmOrder::Clustering));
    scale_->setAccessibleName(tr("Scale"));
    scale_->addItems({tr("Percentiles"), tr("Distances")});
    difference_->setChecked(true);
    for (const QComboBox* choice : {order_, scale_})
        connect(choice, &QComboBox::currentIndexChanged, this, &RdmTab::invalidate);
    connect(difference_, &QCheckBox::toggled, this, &RdmTab::invalidate);

    auto* sidebar = new QWidget;
    sidebar->setFixedWidth(13 * fontMetrics().height());
    QBoxLayout* layout =
        makeColumnLayout({makePlainLabel(tr("Compare"), TextRole::Heading), {sources_, 1}, add}, sidebar);
    layout->setContentsMargins(0, 0, 4, 0);
    for (QWidget* part :
         std::initializer_list<QWidget*>{makePlainLabel(tr("Words"), TextRole::Heading), words_,
                                         makePlainLabel(tr("Show"), TextRole::Heading), order_, scale_, difference_})
        layout->addWidget(part);
    return sidebar;
}

void RdmTab::showEvent(QShowEvent*) {
    compute();
    showSelectedWords();
}

void RdmTab::invalidate() {
    query_.cancel();
    isOutdated_.fill(true);
    compute();
}

void RdmTab::compute() {
    const int level = levels_->currentIndex();
    note_->setText(notes_.at(level));
    if (!isVisible() || !isOutdated_.at(level))
        return;
    const std::vector<SourceRef>& checked = sources_->getCheckedItems();
    const auto isSparse = [this](const SourceRef& source) {
        return workspace_.getItem(source.item) && workspace_.getItem(source.item)->isSparse();
    };
    const auto sparse = std::ranges::find_if(checked, isSparse);
    sparse_.load(sparse != checked.end()                   ? sparse->item
                 : comparison_.getSparseLoader().getItem() ? comparison_.getSparseLoader().getItem()->id
                                                           : 0);

    note_->setText(tr("Computing…"));
    const RdmLayout layout{RdmOrder(order_->currentIndex()), scale_->currentIndex() == 0, difference_->isChecked()};
    query_.run(
        [=, project = workspace_.getProject(), all = sources_->getSources(),
         wordsFor = words_->getWords()](const TaskContext& task) {
            if (checked.empty())
                throw Error("Select a model or a participant.");
            const std::vector<RdmSource> sources = readSources(*project, checked, task);
            const std::vector<CategorisedWord> words = wordsFor(sources, *project, task);
            return level == 0 ? compareRdms(sources, words, layout, task)
                              : compareSources(readSources(*project, all, task), sources, words, task);
        },
        [this, level](RdmComparison sheet) {
            isOutdated_.at(level) = false;
            notes_.at(level) = toQString(sheet.note);
            note_->setText(notes_.at(levels_->currentIndex()));
            states_.at(level)->showContent();
            (level == 0 ? heatmaps_ : secondLevel_)->showHeatmaps(std::move(sheet.figure));
            showSelectedWords();
        },
        [this, level](const QString& message) {
            notes_.at(level).clear();
            note_->clear();
            states_.at(level)->showMessage(tr("No RDM to show"), formatSentence(message));
        });
}

const std::vector<Category>& RdmTab::getVisibleWords() const {
    return getPanels(heatmaps_->getFigure()).front().x.categories;
}

void RdmTab::showValues(QPoint cell) {
    const std::span<const Figure> panels =
        getPanels((levels_->currentIndex() == 0 ? heatmaps_ : secondLevel_)->getFigure());
    QStringList values;
    for (const Figure& panel : panels) {
        const float value = (*std::get<Heatmap>(panel.layers.front()).values)(cell.y(), cell.x());
        values.append(std::isnan(value) ? tr("no value") : QString::number(value, 'g', 3));
    }
    const std::vector<Category>& names = panels.front().x.categories;
    values_->setText(
        QString("%1 × %2:  %3")
            .arg(toQString(names[cell.y()].label), toQString(names[cell.x()].label), values.join("  |  ")));
}

void RdmTab::showSelectedWords() {
    if (!isVisible())
        return;
    const std::vector<std::string>& words = workspace_.getSelection().getWords();
    std::vector<int> positions;
    for (const std::string& word : std::span(words).first(words.size() > 2 ? 0 : words.size())) {
        const auto found =
            std::ranges::find(getVisibleWords(), word, [](const Category& each) { return each.link.word; });
        if (found != getVisibleWords().end())
            positions.push_back(int(found - getVisibleWords().begin()));
    }
    heatmaps_->markCell(positions.empty() ? std::nullopt : std::optional(QPoint(positions.back(), positions.front())));

    shared_->setVisible(words.size() == 2);
    if (words.size() != 2)
        return;
    if (!sparse_.getSpace() || !sparse_.getItem()) {
        shared_->setFigure({sparse_.getItem() ? "Reading…" : "Fit a sparse model to see what two words share"});
        return;
    }
    const Space& space = *sparse_.getSpace();
    const std::optional<std::size_t> first = space.getVectors().words().find(words[0]);
    const std::optional<std::size_t> second = space.getVectors().words().find(words[1]);
    const auto getName = [&](std::size_t, std::size_t dimension) {
        return getDimensionName(*sparse_.getItem(), space, dimension);
    };
    shared_->setFigure(first && second ? makeSharedDimensionsFigure(space.result->vectors, *first, *second, getName)
                                       : Figure{sparse_.getItem()->name + " lacks one of these words"});
}

} // namespace sparselens
