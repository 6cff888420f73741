#include "ui/features/evaluation/evaluation_tab.h"

#include "core/project/lineage.h"
#include "core/steps/brain/brain_step.h"
#include "core/steps/dimensions/dimensions_step.h"
#include "core/steps/hypernyms/hypernym_step.h"
#include "core/steps/lattice/lattice_step.h"
#include "core/steps/norms/norms_step.h"
#include "core/steps/registry.h"
#include "core/steps/similarity/similarity_step.h"
#include "ui/plot/export_handler.h"
#include "ui/shell/views/result_choice.h"
#include "ui/shell/views/space_state.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/text.h"

#include <QPushButton>
#include <QTabWidget>

namespace sparselens {
namespace {

struct DetailPage {
    const StepDescriptor* kind;
    const char* title;
    QWidget* (*make)(Workspace&, const EvaluationPtr&);
};

constexpr std::array detailPages{
    DetailPage{&similarityKind, "Pairs", makePairsPage},
    DetailPage{&normsKind, "Properties", makePropertiesPage},
    DetailPage{&normsKind, "Coefficients", makeCoefficientsPage},
    DetailPage{&dimensionsKind, "Matches", makeMatchesPage},
    DetailPage{&brainKind, "Participants", makeParticipantsPage},
    DetailPage{&brainKind, "Second Level", makeSecondLevelPage},
};

/// Kinds with tables that another tab shows.
constexpr std::array kindsWithOwnTab{&hypernymKind, &ablationKind, &latticeKind};

/// Creates its page when it is first shown.
class LatePage final : public QWidget {
public:
    explicit LatePage(std::function<QWidget*()> make) : make_(std::move(make)) {}

private:
    void showEvent(QShowEvent*) override {
        if (layout())
            return;
        makeColumnLayout({make_()}, this, Margins::None);
    }

    std::function<QWidget*()> make_;
};

} // namespace

bool isEvaluation(const Item& item) {
    const StepDescriptor* kind = findStepKind(item.step.kind);
    return item.metadata && kind && kind->makeTables && !kind->hasVectors &&
           !std::ranges::contains(kindsWithOwnTab, kind);
}

EvaluationTab::EvaluationTab(Workbench& workbench)
    : EmptyState(new QWidget), workbench_(workbench), workspace_(workbench.getWorkspace()),
      choice_(new ResultChoice(workspace_, tr("Evaluation"), isEvaluation)),
      exportAll_(new QPushButton(tr("Export All…"))), pages_(new QTabWidget), query_(workspace_.getJobs()) {
    pages_->setAccessibleName(tr("Pages of the evaluation"));
    pages_->setDocumentMode(true);
    pages_->setTabBarAutoHide(true);
    auto* evaluate = new QPushButton(tr("Evaluate…"));
    QBoxLayout* row = makeRowLayout({{choice_, 1}, exportAll_, evaluate});
    makeColumnLayout({row, {pages_, 1}}, widget(0));
    setFocusProxy(choice_);

    connect(evaluate, &QPushButton::clicked, this, workbench.makeActionButton("evaluate", {}).run);
    connect(exportAll_, &QPushButton::clicked, this,
            [this] { getExportHandler(*this).promptExport(evaluation_->report); });
    connect(&workspace_, &Workspace::aboutToLeaveProject, this, [this] { visible_ = 0; });
    connect(&workbench.getComparison(), &Comparison::changed, this, &EvaluationTab::refresh);
    refresh();
}

void EvaluationTab::refresh() {
    const ItemId id = choice_->refresh();
    const auto inputs = id != 0 ? listInputIdentities(workspace_.getCatalogue(), *workspace_.getItem(id))
                                : std::vector<InputIdentity>();
    const bool haveInputsChanged = std::exchange(inputs_, inputs) != inputs;
    if ((std::exchange(visible_, id) != id || haveInputsChanged) && id != 0) {
        load(*workspace_.getItem(id));
    } else if (id == 0 && showProjectState(*this, workbench_)) {
        query_.cancel();
        showMessage(tr("No evaluation yet"),
                    tr("Test any models against word similarity, property norms and brain data. Norms derived from "
                       "WordNet are built in, so this works offline."),
                    {workbench_.makeActionButton("evaluate", tr("Evaluate…"))});
    }
}

void EvaluationTab::load(const Item& item) {
    showContent();
    exportAll_->setEnabled(false);
    const StepDescriptor* kind = &getStepKind(item.step.kind);
    query_.run(
        [project = workspace_.getProject(), id = item.id, inputs = item.inputs, identities = inputs_,
         kind](const TaskContext& task) {
            const auto result = std::make_shared<Result>(*project->getResult(id, task));
            applyInputIdentities(*result, identities);
            return std::make_shared<const Evaluation>(Evaluation{id, inputs, result, kind->makeReport(*result)});
        },
        [this, kind](const EvaluationPtr& evaluation) { showPages(kind, evaluation); },
        [this](const QString& message) { showMessage(tr("This evaluation cannot be read"), message); });
}

void EvaluationTab::showPages(const StepDescriptor* kind, const EvaluationPtr& evaluation) {
    evaluation_ = evaluation;
    exportAll_->setEnabled(true);
    const QString openPage = pages_->tabText(pages_->currentIndex());
    // Hidden first, so that no page is created only to be removed.
    pages_->hide();
    while (pages_->count() > 0)
        delete pages_->widget(pages_->count() - 1);
    const auto makeScores = [this, kind, evaluation] {
        if (!std::ranges::contains(detailPages, kind, &DetailPage::kind))
            return makeCheckPage(workspace_, evaluation);
        std::vector<ResultTable> tables = kind->getTables(evaluation->result->report);
        std::erase_if(tables, [](const ResultTable& table) { return table.id == participantsTableId; });
        return makeScoresPage(*evaluation, tables);
    };
    pages_->addTab(new LatePage(makeScores), tr("Scores"));
    for (const DetailPage& page : detailPages) {
        if (page.kind != kind)
            continue;
        const int index =
            pages_->addTab(new LatePage([=, this] { return page.make(workspace_, evaluation); }), tr(page.title));
        if (tr(page.title) == openPage)
            pages_->setCurrentIndex(index);
    }
    pages_->show();
}

} // namespace sparselens
