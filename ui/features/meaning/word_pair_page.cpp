#include "core/figure/rdm_figures.h"
#include "core/figure/word_figures.h"
#include "core/inspect/neighbours.h"
#include "ui/features/meaning/space_page.h"
#include "ui/plot/figure_view.h"
#include "ui/shell/views/form_state.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/text.h"

#include <QLineEdit>

namespace sparselens {
namespace {

/// It starts from the selected words. A single one is compared with its nearest neighbour.
class WordPairPage final : public SpacePage {
public:
    explicit WordPairPage(Workbench& workbench) : SpacePage(workbench) {
        auto* row = new QHBoxLayout;
        addField(*row, tr("Word"), first_, 1);
        addField(*row, tr("Other word"), second_, 1);
        row->addStretch(1);
        second_->setPlaceholderText(tr("Its nearest neighbour"));
        state_ = new EmptyState(makeSplitter(Qt::Vertical, {{both_, 7}, {shared_, 3}}));
        makeColumnLayout({row, {state_, 1}}, this);

        for (const QLineEdit* field : {first_, second_})
            connect(field, &QLineEdit::textEdited, this, &WordPairPage::invalidate);
        for (const FigureView* view : {both_, shared_})
            connect(view, &FigureView::linkActivated, this, &WordPairPage::follow);
        connect(&workspace_.getSelection(), &Selection::wordsChanged, this, [this] {
            const std::vector<std::string>& words = workspace_.getSelection().getWords();
            first_->setText(words.empty() ? QString() : toQString(words[0]));
            second_->setText(words.size() < 2 ? QString() : toQString(words[1]));
            invalidate();
        });

        auto* form = new FormState(workspace_, "word_pair", this);
        form->bindField("first_word", first_);
        form->bindField("second_word", second_);
        connect(form, &FormState::valuesRestored, this, &WordPairPage::invalidate);
    }

private:
    void refresh() override {
        if (first_->text().trimmed().isEmpty())
            return state_->showMessage(
                tr("Type two words"),
                tr("You will see the dimensions that they share, and those that tell them apart."));
        query_.run(
            [visibleSpace = getSpace(), called = getNames(), first = first_->text().trimmed().toStdString(),
             typed = second_->text().trimmed().toStdString()](const TaskContext& task) {
                const Embedding& vectors = visibleSpace->getVectors();
                const auto row = vectors.words().find(first);
                const Ranking nearest =
                    row && typed.empty() ? findNearestNeighbours(vectors, *row, 1, task) : Ranking();
                const std::string second =
                    nearest.empty() ? typed : std::string(vectors.words()[nearest.front().index]);
                Figure both = makeWordPairFigure(vectors, first, second.empty() ? first : second, called);
                const auto getName = [&](std::size_t, std::size_t dimension) {
                    return std::to_string(dimension) + ": " + called[dimension];
                };
                return std::pair(both,
                                 makeSharedDimensionsFigure(visibleSpace->result->vectors, *row,
                                                            vectors.words().find(second).value_or(*row), getName));
            },
            [this](std::pair<Figure, Figure> figures) {
                state_->showContent();
                both_->setFigure(std::move(figures.first));
                shared_->setFigure(std::move(figures.second));
            },
            [this](const QString& message) { state_->showMessage(tr("Nothing to compare"), formatSentence(message)); });
    }

    QLineEdit* first_ = new QLineEdit;
    QLineEdit* second_ = new QLineEdit;
    FigureView* both_ = new FigureView(tr("Two words"));
    FigureView* shared_ = new FigureView(tr("Shared dimensions"));
    EmptyState* state_ = nullptr;
};

} // namespace

QWidget* makeWordPairPage(Workbench& workbench) {
    return new WordPairPage(workbench);
}

} // namespace sparselens
