#include "ui/features/lattice/implication_list.h"

#include "ui/plot/result_table_view.h"

namespace sparselens {
namespace {

constexpr std::size_t maxListedImplications = 20'000;
/// Computing them visits every concept.
constexpr std::size_t maxVisitedConcepts = 300'000;

} // namespace

ImplicationList::ImplicationList(LatticeSession& session)
    : ImplicationList(session, new ResultTableView(tr("Implications"))) {}

ImplicationList::ImplicationList(LatticeSession& session, ResultTableView* table)
    : EmptyState(table), session_(session), table_(table), query_(session.getWorkspace().getJobs()) {
    table->distributeWidth();
    table->wrapText();
    connect(&session, &LatticeSession::sceneChanged, this, &ImplicationList::ask);
    connect(table, &ResultTableView::rowSelected, this, [this](std::size_t row) {
        if (row < implications_.size()) {
            const Implication& rule = implications_[row];
            session_.choose(session_.getScene()->findConceptWithIntent(computeUnion(rule.premise, rule.conclusion)));
        }
    });
}

void ImplicationList::showEvent(QShowEvent* /*event*/) {
    if (isStale_)
        ask();
}

void ImplicationList::ask() {
    query_.cancel();
    implications_.clear();
    isStale_ = !isVisible();
    showMessage({}, session_.getScene() ? tr("Finding implications…") : QString());
    if (isStale_ || !session_.getScene())
        return;
    query_.run(
        [scene = session_.getScene()](const TaskContext& task) {
            const LatticeAnalysis& analysis = scene->analysis;
            std::optional<std::vector<Implication>> basis;
            if (countConcepts(analysis.input.context, analysis.minSupport, maxVisitedConcepts, task))
                basis = computeCanonicalBasis(analysis.input.context, analysis.minSupport, maxListedImplications, task);
            if (!basis)
                throw Error("The basis exceeds the limit on the number of implications. Raise the minimum support.");
            return std::pair(makeImplicationTable(analysis.input, *basis), *basis);
        },
        [this](std::pair<ResultTable, std::vector<Implication>> found) {
            table_->setTable(std::move(found.first));
            implications_ = std::move(found.second);
            showContent();
        },
        [this](const QString& message) { showMessage({}, message); });
}

} // namespace sparselens
