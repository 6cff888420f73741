#include "ui/features/hypernyms/answers_panel.h"

#include "core/base/text.h"
#include "core/data/formal_context.h"
#include "ui/plot/result_table_view.h"
#include "ui/shell/views/form_state.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

#include <set>

namespace sparselens {
namespace {

constexpr std::size_t visibleReasons = 15;
constexpr std::size_t answersInLattice = 5;

bool isSameTerm(std::string_view a, std::string_view b) {
    return toQString(a).compare(toQString(b), Qt::CaseInsensitive) == 0;
}

std::optional<std::size_t> findQueryIndex(const HypernymTask& task, std::string_view term) {
    const auto found =
        std::ranges::find_if(task.queries, [&](const auto& each) { return isSameTerm(each.term, term); });
    return found == task.queries.end() ? std::nullopt : std::optional(std::size_t(found - task.queries.begin()));
}

/// The terms, with the dimensions that are active in any of them.
FormalContext makeContextFromTerms(const TrainedRanker& trained, const Item& codes, const Lexicon& terms) {
    const SparseMatrix attributes = trained.getPairsRanker()->getAttributes(terms);
    FormalContext context{terms, {}, {attributes.offsets, attributes.columns}};
    for (std::size_t dimension = 0; dimension < attributes.width; ++dimension)
        context.attributes.append(getDimensionName(codes, *trained.codes, dimension, 2));
    const std::set used(attributes.columns.begin(), attributes.columns.end());
    return context.select(makeIndexRange(terms.size()), IndexSet(used.begin(), used.end()));
}

} // namespace

AnswersPanel::AnswersPanel(Workbench& workbench)
    : workbench_(workbench), term_(new QLineEdit), type_(new QComboBox),
      answerView_(new ResultTableView(tr("Ranked hypernyms"))), reasonView_(new ResultTableView(tr("Reasons"))),
      lattice_(new QPushButton(tr("Show Both in the Lattice"))), answerQuery_(workbench.getWorkspace().getJobs()),
      reasonQuery_(workbench.getWorkspace().getJobs()), latticeQuery_(workbench.getWorkspace().getJobs()) {
    term_->setAccessibleName(tr("Term"));
    term_->setPlaceholderText(tr("Type any word or phrase"));
    term_->setClearButtonEnabled(true);
    type_->setAccessibleName(tr("Type of the term"));
    reasonView_->distributeWidth();
    type_->addItems({tr("Concept"), tr("Entity")});
    auto* another = new QPushButton(tr("Another Test Term"));
    QBoxLayout* row = makeRowLayout({{term_, 1}, type_, another, lattice_});
    QBoxLayout* tables = makeRowLayout({{answerView_, 2}, {reasonView_, 3}});
    makeColumnLayout({row, {tables, 1}}, this);
    setFocusProxy(term_);

    connect(term_, &QLineEdit::textChanged, this, &AnswersPanel::takeTypedTerm);
    connect(type_, &QComboBox::activated, this, &AnswersPanel::ask);
    connect(another, &QPushButton::clicked, this, [this] {
        const HypernymTask& test = ranker_->stored.test;
        const auto index = findQueryIndex(test, typedQuery().term);
        term_->setText(toQString(test.queries[index ? (*index + 1) % test.queries.size() : 0].term));
    });
    connect(answerView_, &ResultTableView::rowSelected, this, &AnswersPanel::explain);
    connect(answerView_, &ResultTableView::rowActivated, this,
            [this](std::size_t answer) { term_->setText(toQString(answers_[answer].term)); });
    connect(reasonView_, &ResultTableView::rowActivated, this, [this](std::size_t reason) {
        workbench_.getWorkspace().getSelection().follow({.dimension = reasons_[reason].ofHypernym},
                                                        ranker_->codes->item);
    });
    connect(lattice_, &QPushButton::clicked, this, &AnswersPanel::showInLattice);

    auto* form = new FormState(workbench.getWorkspace(), "hypernym_query", this);
    form->bindField("term", term_);
    form->bindField("type", type_);
}

void AnswersPanel::setRanker(TrainedRankerPtr ranker) {
    ranker_ = std::move(ranker);
    reasonView_->setVisible(ranker_->getPairsRanker() != nullptr);
    lattice_->setVisible(ranker_->getPairsRanker() != nullptr);
    showAnswers({}, Term("", Lexicon()));
    if (term_->text().isEmpty())
        term_->setText(toQString(ranker_->stored.test.queries.front().term));
    else
        takeTypedTerm();
}

HypernymQuery AnswersPanel::typedQuery() const {
    return {term_->text().simplified().toStdString(), QueryType(type_->currentIndex())};
}

void AnswersPanel::takeTypedTerm() {
    // A restored term arrives before the ranker does.
    if (!ranker_)
        return;
    for (const HypernymTask* task : {&ranker_->stored.test, &ranker_->stored.training}) {
        if (const auto index = findQueryIndex(*task, typedQuery().term))
            type_->setCurrentIndex(int(task->queries[*index].type));
    }
    ask();
}

void AnswersPanel::ask() {
    answerQuery_.run(
        [trained = ranker_, query = typedQuery()](const TaskContext& taskContext) {
            return std::pair(query.term.empty() ? HypernymAnswers()
                                                : trained->ranker->rank({&query, 1}, taskContext).front(),
                             Term(query.term, trained->vectors->words()));
        },
        [this](std::pair<HypernymAnswers, Term> found) { showAnswers(std::move(found.first), found.second); });
}

void AnswersPanel::showAnswers(HypernymAnswers answers, const Term& term) {
    answers_ = std::move(answers);
    const std::string typed = typedQuery().term;
    const StoredHypernyms& stored = ranker_->stored;
    const auto trainedOn = findQueryIndex(stored.training, typed);
    const auto tested = stored.test.gold.empty() ? std::nullopt : findQueryIndex(stored.test, typed);
    TermList missed = tested ? stored.test.gold[*tested] : trainedOn ? stored.training.gold[*trainedOn] : TermList();
    const bool hasGold = !missed.empty();

    ResultTable table{"ranked-hypernyms", "Hypernyms", "", {{"Rank", 0}, {"Hypernym"}, {"Gold"}, {"Probability"}}};
    for (const HypernymAnswer& answer : answers_) {
        const bool isGold = std::erase_if(missed, [&](const auto& gold) { return isSameTerm(gold, answer.term); }) > 0;
        table.rows.push_back({Score{double(table.rows.size() + 1)}, sanitizeUtf8(answer.term),
                              std::string(isGold ? "✓" : ""), Score{answer.probability}});
    }
    QStringList notes;
    if (!term.isKnown())
        notes << tr("The vectors lack this term, so these are little more than guesses.");
    if (trainedOn)
        notes << tr("The ranker was trained on this term.");
    if (!hasGold)
        notes << tr("There is no gold for it.");
    if (!missed.empty()) {
        QStringList terms;
        std::ranges::transform(missed, std::back_inserter(terms), toQString);
        notes << tr("False negatives: %1.").arg(terms.join(", "));
    }
    table.note = answers_.empty() && typed.empty() ? "" : notes.join(' ').toStdString();
    answerView_->setTable(std::move(table));
    lattice_->setEnabled(!answers_.empty() && term.isKnown());
    reasonQuery_.cancel();
    reasonView_->setTable({});
    if (!answers_.empty()) {
        answerView_->selectTableRow(0);
        explain(0);
    }
}

void AnswersPanel::explain(std::size_t row) {
    selected_ = row;
    if (!ranker_->getPairsRanker())
        return;
    const std::string hypernym = answers_[row].term;
    const auto show = [this, hypernym](std::vector<DimensionPair> pairs) {
        double sum = 0;
        for (const DimensionPair& pair : pairs)
            sum += pair.weight;
        ResultTable table{"reasons",
                          "Why “" + sanitizeUtf8(hypernym) + "”",
                          tr("Together, %1 of dimensions add %2 to the log-odds.")
                              .arg(toQString(formatCount(pairs.size(), "pair")))
                              .arg(sum, 0, 'f', 2)
                              .toStdString(),
                          {{"The term's dimension"}, {"The hypernym's dimension"}, {"Log-odds", 2}}};
        pairs.resize(std::min(pairs.size(), visibleReasons));
        const Space& codes = *ranker_->codes;
        const Item* item = workbench_.getWorkspace().getItem(codes.item);
        for (const DimensionPair& pair : item ? pairs : std::vector<DimensionPair>()) {
            table.rows.push_back({getDimensionName(*item, codes, pair.ofQuery, 3),
                                  getDimensionName(*item, codes, pair.ofHypernym, 3), Score{pair.weight}});
        }
        reasons_ = std::move(pairs);
        reasonView_->setTable(std::move(table));
    };
    reasonQuery_.run([trained = ranker_, query = typedQuery(),
                      hypernym](const TaskContext&) { return trained->getPairsRanker()->explain(query, hypernym); },
                     show);
}

void AnswersPanel::showInLattice() {
    const Item* codes = workbench_.getWorkspace().getItem(ranker_->codes->item);
    Lexicon terms{typedQuery().term, answers_[selected_].term};
    for (const HypernymAnswer& answer : std::span(answers_).first(std::min(answers_.size(), answersInLattice))) {
        if (!terms.findExactly(answer.term))
            terms.append(answer.term);
    }
    latticeQuery_.run([trained = ranker_, item = codes ? *codes : Item(),
                       terms](const TaskContext&) { return makeContextFromTerms(*trained, item, terms); },
                      [this](const FormalContext& context) { workbench_.getHooks().showContextLattice(context); });
}

} // namespace sparselens
