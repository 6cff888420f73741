#include "core/figure/view_reports.h"
#include "core/project/lineage.h"
#include "core/steps/predict/predict_step.h"
#include "ui/features/meaning/space_page.h"
#include "ui/plot/figure_view.h"
#include "ui/plot/result_table_view.h"
#include "ui/shell/pictures/picture_strip.h"
#include "ui/shell/views/form_state.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSplitter>

namespace sparselens {
namespace {

/// For a joint model: the views of each dimension, and a word's one view predicted from another.
class ViewsPage final : public SpacePage {
public:
    explicit ViewsPage(Workbench& workbench) : SpacePage(workbench), pictures_(new PictureStrip(workspace_)) {
        QSplitter* left = makeSplitter(Qt::Vertical, {{plot_, 11}, {dimensions_, 9}});
        state_ = new EmptyState(makeSplitter(Qt::Horizontal, {{left, 29}, {makePrediction(), 21}}));
        (new QVBoxLayout(this))->addWidget(state_);

        neighbours_->distributeWidth();
        connect(plot_, &FigureView::linkActivated, this, &ViewsPage::follow);
        for (ResultTableView* table : {dimensions_, neighbours_}) {
            connect(table, &ResultTableView::rowActivated, this,
                    [this, table](std::size_t row) { follow(table->getTable().links.at(row)); });
        }
        connect(&workbench.getComparison(), &Comparison::coherenceChanged, this, &ViewsPage::invalidate);
        connect(&workspace_.getSelection(), &Selection::wordsChanged, this, [this] {
            if (!workspace_.getSelection().getWords().empty())
                word_->setText(toQString(workspace_.getSelection().getWords().front()));
            invalidate();
        });

        auto* form = new FormState(workspace_, "prediction", this);
        form->bindField("word", word_);
        connect(form, &FormState::valuesRestored, this, &ViewsPage::invalidate);
    }

private:
    QWidget* makePrediction() {
        auto* all = new QPushButton(tr("Predict All Words"));
        all->setToolTip(tr("Add the predicted vectors to the project"));
        auto* row = new QHBoxLayout;
        addField(*row, tr("Word"), word_, 1);
        row->addWidget(all);
        direction_->setAccessibleName(tr("Direction"));
        direction_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        auto* part = new QWidget;
        makeColumnLayout({direction_, row, {prediction_, 1}, pictures_}, part, Margins::None);
        connect(word_, &QLineEdit::textEdited, this, &ViewsPage::predict);
        connect(direction_, &QComboBox::activated, this, &ViewsPage::predict);
        connect(all, &QPushButton::clicked, this, [this] {
            const auto [from, to] = directions_.at(std::size_t(direction_->currentIndex()));
            workspace_.submit(workspace_.getItem(sources_[to])->name + ", predicted", makePredictStep(from, to),
                              {getItem().id, sources_[from]});
        });
        return part;
    }

    void refresh() override {
        if (!getItem().isModel() || getItem().metadata->views.size() < 2) {
            return state_->showMessage(
                tr("This needs a joint model"),
                tr("Select one that was fitted to two modalities, such as text and images."),
                {workbench_.makeActionButton("fit", tr("Fit…")),
                 workbench_.makeActionButton("fit-example-jointly", tr("Fit the Example with Emoji"))});
        }
        sources_ = findViewSources(workspace_.getCatalogue(), getItem());
        const ViewCoherence& coherence = workbench_.getComparison().getCoherence();
        if (std::ranges::count(sources_, 0) > 0)
            return state_->showMessage(tr("A modality is missing"),
                                       tr("Open the vectors that this model was fitted to."),
                                       {workbench_.makeActionButton("open-vectors", tr("Open Vectors…"))});
        // The previous model's coherence may still be present.
        if (coherence.views.size() < 2 || coherence.values.front().size() != getSpace()->top.size())
            return state_->showMessage({}, tr("Measuring…"));
        state_->showContent();
        Report report = makeModalityReport(coherence.views, coherence.values, getNames());
        plot_->setFigure(std::move(report.figures.front().figure));
        dimensions_->setTable(std::move(report.tables.front()));
        listDirections();
        predict();
    }

    void listDirections() {
        const int selected = direction_->currentIndex();
        direction_->clear();
        directions_.clear();
        for (std::size_t from = 0; from < sources_.size(); ++from) {
            for (std::size_t to = 0; to < sources_.size(); ++to) {
                if (to == from)
                    continue;
                directions_.emplace_back(from, to);
                direction_->addItem(tr("%1 → %2").arg(toQString(workspace_.getItem(sources_[from])->name),
                                                      toQString(workspace_.getItem(sources_[to])->name)));
            }
        }
        direction_->setCurrentIndex(std::clamp(selected, 0, direction_->count() - 1));
    }

    void predict() {
        const std::string word = word_->text().trimmed().toStdString();
        const auto showNone = [this](const QString& title, const QString& text) {
            prediction_->showMessage(title, text);
            pictures_->showWords({});
        };
        if (word.empty())
            return query_.cancel(),
                   showNone(tr("Predict a missing modality"),
                            tr("Type a word that one modality has, to see what the model expects of it in the other."));
        query_.run(
            [word, model = getSpace()->result->model, project = workspace_.getProject(), sources = sources_,
             direction = directions_.at(std::size_t(direction_->currentIndex()))](const TaskContext& task) {
                const auto view = [&](std::size_t v) {
                    return NamedView{v, project->getItem(sources[v]).name,
                                     project->getResult(sources[v], task)->vectors};
                };
                return makePredictedNeighboursTable(*model, word, view(direction.first), view(direction.second), task);
            },
            [this](ResultTable table) {
                std::vector<std::string> words;
                for (const Link& link : table.links)
                    words.push_back(link.word.value());
                pictures_->showWords(std::move(words));
                prediction_->showContent();
                neighbours_->setTable(std::move(table));
            },
            [showNone](const QString& message) { showNone(tr("No prediction"), formatSentence(message)); });
    }

    FigureView* plot_ = new FigureView(tr("Coherence in two modalities"));
    ResultTableView* dimensions_ = new ResultTableView(tr("Modalities of the dimensions"));
    QComboBox* direction_ = new QComboBox;
    QLineEdit* word_ = new QLineEdit;
    ResultTableView* neighbours_ = new ResultTableView(tr("Nearest to the prediction"));
    EmptyState* prediction_ = new EmptyState(neighbours_);
    PictureStrip* pictures_;
    EmptyState* state_ = nullptr;
    std::vector<ItemId> sources_;
    std::vector<std::pair<std::size_t, std::size_t>> directions_;
};

} // namespace

QWidget* makeViewsPage(Workbench& workbench) {
    return new ViewsPage(workbench);
}

} // namespace sparselens
