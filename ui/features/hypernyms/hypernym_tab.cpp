#include "ui/features/hypernyms/hypernym_tab.h"

#include "core/io/hypernyms/hypernym_files.h"
#include "core/steps/hypernyms/hypernym_step.h"
#include "ui/features/hypernyms/answers_panel.h"
#include "ui/features/hypernyms/hypernym_dialog.h"
#include "ui/plot/figure_view.h"
#include "ui/plot/result_table_view.h"
#include "ui/shell/views/result_choice.h"
#include "ui/shell/views/space_state.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>

namespace sparselens {

bool isHypernymResult(const Item& item) {
    return item.metadata && (item.step.kind == hypernymKind.name || item.step.kind == ablationKind.name);
}

HypernymTab::HypernymTab(Workbench& workbench)
    : EmptyState(new QWidget), workbench_(workbench), workspace_(workbench.getWorkspace()),
      choice_(new ResultChoice(workspace_, tr("Ranker"), isHypernymResult)), ablate_(new QPushButton(tr("Ablate"))),
      save_(new QPushButton(tr("Save Predictions…"))), scores_(new ResultTableView(tr("Hypernym scores"))),
      pages_(new QTabWidget), answers_(new AnswersPanel(workbench)), pairs_(new FigureView(tr("Strongest pairs"))),
      pairsType_(new QComboBox), details_(new EmptyState(pages_)), rankerQuery_(workspace_.getJobs()),
      pairsQuery_(workspace_.getJobs()) {
    ablate_->setToolTip(tr("Score the poster's system on these files with and without its pairs and its lattice"));
    auto* train = new QPushButton(tr("Train…"));
    auto* row = new QHBoxLayout;
    row->addWidget(choice_, 1);
    for (QPushButton* button : {save_, ablate_, train})
        row->addWidget(button);

    pairsType_->setAccessibleName(tr("Type of query"));
    pairsType_->addItems({tr("For concepts"), tr("For entities")});
    auto* pairsPage = new QWidget;
    auto* pairsLayout = new QVBoxLayout(pairsPage);
    pairsLayout->addWidget(pairsType_, 0, Qt::AlignLeft);
    pairsLayout->addWidget(pairs_, 1);
    pages_->setAccessibleName(tr("Pages of the ranker"));
    pages_->setDocumentMode(true);
    pages_->addTab(answers_, tr("Answers"));
    pages_->addTab(pairsPage, tr("Strongest Pairs"));
    scores_->fitRows(5);
    makeColumnLayout({row, scores_, {details_, 1}}, widget(0));
    setFocusProxy(answers_);

    connect(train, &QPushButton::clicked, this, workbench.makeActionButton("learn-hypernyms", {}).run);
    connect(ablate_, &QPushButton::clicked, this, &HypernymTab::ablate);
    connect(save_, &QPushButton::clicked, this, &HypernymTab::savePredictions);
    connect(pairsType_, &QComboBox::activated, this, &HypernymTab::showPairs);
    connect(pages_, &QTabWidget::currentChanged, this, &HypernymTab::showPairs);
    connect(pairs_, &FigureView::linkActivated, this,
            [this](const Link& link) { workspace_.getSelection().follow(link, ranker_->codes->item); });
    connect(&workspace_, &Workspace::aboutToLeaveProject, this, [this] { visible_ = 0; });
    connect(&workbench.getComparison(), &Comparison::changed, this, &HypernymTab::refresh);
    connect(&workbench, &Workbench::tabChanged, this, &HypernymTab::refresh);
    refresh();
}

void HypernymTab::refresh() {
    const ItemId id = choice_->refresh();
    if (id == 0) {
        visible_ = 0;
        rankerQuery_.cancel();
        if (showProjectState(*this, workbench_)) {
            showMessage(tr("No ranker yet"),
                        tr("Learn from pairs such as “terrier, dog” to name the hypernyms of any word or phrase. "
                           "Pairs derived from WordNet are built in, so this works offline."),
                        {workbench_.makeActionButton("learn-hypernyms", tr("Learn Hypernyms…"))});
        }
    } else if (id != visible_ && workbench_.getCurrentTab() == "hypernyms") {
        visible_ = id;
        load(*workspace_.getItem(id));
    }
}

void HypernymTab::load(const Item& item) {
    showContent();
    const std::vector<ResultTable> tables = makeHypernymTables(item.metadata->report);
    scores_->setTable(tables.empty() ? ResultTable() : tables.front());
    scores_->setVisible(!tables.empty());
    const bool isRanker = item.step.kind == hypernymKind.name;
    ablate_->setEnabled(isRanker && !tables.empty());
    save_->setEnabled(false);
    rankerQuery_.cancel();
    pairsQuery_.cancel();
    if (!isRanker) {
        details_->showMessage({}, tr("An ablation keeps only its scores. Choose a ranker to ask it questions."));
        return;
    }
    details_->showMessage({}, tr("Reading the ranker…"));
    rankerQuery_.run(
        [project = workspace_.getProject(), item](const TaskContext& task) {
            return std::make_shared<const TrainedRanker>(*project, item, task);
        },
        [this](TrainedRankerPtr ranker) {
            ranker_ = std::move(ranker);
            save_->setEnabled(true);
            answers_->setRanker(ranker_);
            pages_->tabBar()->setVisible(ranker_->getPairsRanker() != nullptr);
            if (!ranker_->getPairsRanker())
                pages_->setCurrentIndex(0);
            details_->showContent();
            showPairs();
        },
        [this](const QString& message) { details_->showMessage(tr("This ranker cannot be read"), message); });
}

void HypernymTab::showPairs() {
    const Item* codes = ranker_ && ranker_->codes ? workspace_.getItem(ranker_->codes->item) : nullptr;
    if (!codes || pages_->currentWidget() == answers_)
        return;
    pairsQuery_.run(
        [trained = ranker_, item = *codes, type = QueryType(pairsType_->currentIndex())](const TaskContext&) {
            return makeDimensionPairsFigure(*trained->result, type, [&](std::size_t dimension) {
                return getDimensionName(item, *trained->codes, dimension, 2);
            });
        },
        [this](Figure figure) { pairs_->setFigure(std::move(figure)); });
}

void HypernymTab::ablate() {
    const Item& item = *workspace_.getItem(visible_);
    HypernymSettings settings = parseHypernymSettings(item.step.settings);
    settings.method = HypernymMethod::SparsePairs;
    settings.pairs = settings.lattice = std::nullopt;
    workspace_.submit(makeHypernymsName(ablationKind, settings), makeHypernymStep(ablationKind, settings), item.inputs);
}

void HypernymTab::savePredictions() {
    promptForPath(window(), {tr("Save Predictions"), PathKind::NewFile, tr("Text (*.txt)"), "predictions.txt"},
                  [this, trained = ranker_](const std::filesystem::path& file) {
                      workspace_.write(file, [file, trained](Project&, const TaskContext&) {
                          writeTermLists(file, getPredictionLines(*trained->result));
                      });
                  });
}

} // namespace sparselens
