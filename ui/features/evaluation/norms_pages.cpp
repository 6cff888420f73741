#include "core/steps/common/norms_data.h"
#include "core/steps/norms/property_details.h"
#include "ui/features/evaluation/result_page.h"
#include "ui/plot/figure_view.h"
#include "ui/plot/result_table_view.h"
#include "ui/shell/workspace/space.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/splitter.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

#include <deque>

namespace sparselens {
namespace {

/// A page of a "norms" result, which reads its details, and its models to name their dimensions, once it is shown.
class NormsPage : public ResultPage {
protected:
    using ResultPage::ResultPage;

    virtual void showDetails() = 0;
    /// Called when dimension names change.
    virtual void showFigure() = 0;

    void showEvent(QShowEvent*) override {
        if (!spaces_.empty()) {
            // The user may have labelled dimensions meanwhile.
            showFigure();
            return;
        }
        for (const ItemId input : evaluation_->inputs) {
            SpaceLoader& loader = spaces_.emplace_back(workspace_);
            loader.load(input);
            connect(&loader, &SpaceLoader::changed, this, &NormsPage::showFigure);
        }
        query_.run([result = evaluation_->result](
                       const TaskContext&) { return std::make_shared<const PropertyDetails>(*result); },
                   [this](std::shared_ptr<const PropertyDetails> details) {
                       details_ = std::move(details);
                       showDetails();
                   });
    }

    [[nodiscard]] DimensionNamer makeDimensionNamer() const {
        return [this](std::size_t model, std::size_t dimension) {
            const SpaceLoader& loader = spaces_[model];
            if (!loader.getItem() || !loader.getSpace())
                return getDimensionNumber(model, dimension);
            return std::to_string(dimension) + ": " +
                   getDimensionName(*loader.getItem(), *loader.getSpace(), dimension, 3);
        };
    }

    std::shared_ptr<const PropertyDetails> details_;
    LatestTaskRunner query_{workspace_.getJobs()};

private:
    std::deque<SpaceLoader> spaces_;
};

class PropertiesPage final : public NormsPage {
public:
    PropertiesPage(Workspace& workspace, const EvaluationPtr& evaluation) : NormsPage(workspace, evaluation) {
        search_->setAccessibleName(tr("Find a property"));
        search_->setPlaceholderText(search_->accessibleName());
        search_->setClearButtonEnabled(true);
        addControl(search_);
        class_ = addClassChoice([this] { showDetails(); });
        model_ = addModelChoice([this] { showFigure(); });
        setParts({{scores_, 11}, {makeSplitter(Qt::Vertical, {{weights_, 11}, {errors_, 9}}), 9}});

        connect(search_, &QLineEdit::textChanged, this, &PropertiesPage::showDetails);
        connect(scores_, &ResultTableView::rowSelected, this, [this](std::size_t row) {
            property_ = listed_[row];
            showFigure();
        });
        connect(weights_, &FigureView::linkActivated, this, &PropertiesPage::follow);
        connect(errors_, &ResultTableView::rowActivated, this,
                [this](std::size_t row) { follow({.word = errors_->getTable().formatCellAt(row, 0)}); });
    }

private:
    void showDetails() override {
        if (!details_)
            return;
        query_.run(
            [details = details_, className = getSelectedClass(*class_),
             text = search_->text().toStdString()](const TaskContext&) {
                const std::vector<std::size_t> listed = filterProperties(details->getNorms(), className, text);
                return std::pair(listed, details->makeScoresTable(listed));
            },
            [this](std::pair<std::vector<std::size_t>, ResultTable> found) {
                listed_ = std::move(found.first);
                scores_->setTable(std::move(found.second));
                const auto kept = std::ranges::find(listed_, std::exchange(property_, std::nullopt));
                if (listed_.empty())
                    showFigure();
                else
                    scores_->selectTableRow(kept == listed_.end() ? 0 : std::size_t(kept - listed_.begin()));
            });
    }

    void showFigure() override {
        const auto model = std::size_t(model_->currentIndex());
        weights_->setFigure(property_ ? details_->makeWeightsFigure(*property_, model, makeDimensionNamer())
                                      : Figure());
        errors_->setTable(property_ ? details_->makeErrorTable(*property_, model) : ResultTable());
    }

    QLineEdit* search_ = new QLineEdit;
    QComboBox* class_;
    QComboBox* model_;
    ResultTableView* scores_ = new ResultTableView(tr("Properties"));
    FigureView* weights_ = new FigureView(tr("Best dimensions"));
    ResultTableView* errors_ = new ResultTableView(tr("Classification errors"));
    std::vector<std::size_t> listed_;
    std::optional<std::size_t> property_;
};

class CoefficientsPage final : public NormsPage {
public:
    CoefficientsPage(Workspace& workspace, const EvaluationPtr& evaluation) : NormsPage(workspace, evaluation) {
        class_ = addClassChoice([this] { showDetails(); });
        property_ = addChoice(tr("Property"), {}, [this] { showFigure(); });
        auto* models = new QPushButton(tr("Models"));
        models->setMenu(models_);
        for (const std::string& name : getReport<ModelsReport>().models) {
            QAction* action = models_->addAction(escapeCaption(toQString(name)), this, &CoefficientsPage::showFigure);
            action->setCheckable(true);
            action->setChecked(true);
        }
        addControl(models);
        addControl(hint_);
        hint_->setWordWrap(false);
        setParts({{bars_, 1}});
        connect(bars_, &FigureView::linkActivated, this, &CoefficientsPage::follow);
    }

private:
    void showDetails() override {
        if (!details_)
            return;
        listed_ = filterProperties(details_->getNorms(), getSelectedClass(*class_));
        QStringList names{tr("All %L1 properties").arg(listed_.size())};
        for (const std::size_t property : listed_)
            names.append(toQString(details_->getNorms().properties[property]));
        property_->clear();
        property_->addItems(names);
    }

    void showFigure() override {
        const int selected = property_->currentIndex();
        if (selected < 0)
            return;
        std::vector<std::size_t> models = details_->listAllModels();
        std::erase_if(models, [this](std::size_t model) { return !models_->actions()[qsizetype(model)]->isChecked(); });
        const std::string title = selected > 0 ? property_->currentText().toStdString() : getSelectedClass(*class_);
        bars_->setFigure(details_->makeCoefficientsFigure(
            selected > 0 ? std::span(listed_).subspan(selected - 1, 1) : listed_, models, title, makeDimensionNamer()));
        hint_->setText(selected > 0 ? tr("Click a bar to open its dimension.") : QString());
    }

    QComboBox* class_;
    QComboBox* property_;
    QMenu* models_ = new QMenu(this);
    QLabel* hint_ = makePlainLabel({}, TextRole::Muted);
    FigureView* bars_ = new FigureView(tr("Coefficient magnitudes"));
    std::vector<std::size_t> listed_;
};

} // namespace

QWidget* makePropertiesPage(Workspace& workspace, const EvaluationPtr& evaluation) {
    return new PropertiesPage(workspace, evaluation);
}

QWidget* makeCoefficientsPage(Workspace& workspace, const EvaluationPtr& evaluation) {
    return new CoefficientsPage(workspace, evaluation);
}

} // namespace sparselens
