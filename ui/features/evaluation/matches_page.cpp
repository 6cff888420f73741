#include "core/base/index_lists.h"
#include "core/steps/dimensions/dimension_matches.h"
#include "ui/features/evaluation/result_page.h"
#include "ui/plot/figure_view.h"
#include "ui/plot/result_table_view.h"
#include "ui/widgets/splitter.h"

#include <QComboBox>
#include <ranges>

namespace sparselens {
namespace {

class MatchesPage final : public ResultPage {
public:
    MatchesPage(Workspace& workspace, const EvaluationPtr& evaluation) : ResultPage(workspace, evaluation) {
        model_ = addModelChoice([this] { load(); });
        class_ = addClassChoice([this] { load(); });
        QStringList counts;
        for (const std::size_t count : rowCounts)
            counts.append(tr("%1 properties at a time").arg(count));
        count_ = addChoice(tr("Rows of the heatmap"), counts, [this] { showHeatmap(); });
        table_->distributeWidth();
        setParts({{heatmap_, 1}, {makeSplitter(Qt::Vertical, {{table_, 1}, {dimension_, 1}}), 1}});
        connect(heatmap_, &FigureView::linkActivated, this, &MatchesPage::follow);
        connect(table_, &ResultTableView::rowSelected, this, [this](std::size_t row) {
            if (std::exchange(row_, row) / getRowCount() != row / getRowCount())
                showHeatmap();
            showDimension();
        });
        connect(table_, &ResultTableView::rowActivated, this,
                [this](std::size_t row) { follow(matches_->getLink(row)); });
        load();
    }

private:
    static constexpr std::array<std::size_t, 4> rowCounts{20, 40, 80, 160};

    [[nodiscard]] std::size_t getRowCount() const { return rowCounts.at(count_->currentIndex()); }

    void load() {
        query_.run(
            [result = evaluation_->result, model = model_->currentIndex(),
             className = getSelectedClass(*class_)](const TaskContext&) {
                const auto matches = std::make_shared<const PropertyMatches>(*result, model, className);
                ResultTable table = matches->makeTable();
                Figure whole = matches->makeHeatmap(0, table.rows.size());
                return std::tuple(matches, std::move(table), std::move(whole));
            },
            [this](std::tuple<std::shared_ptr<const PropertyMatches>, ResultTable, Figure> loaded) {
                matches_ = std::move(std::get<0>(loaded));
                whole_ = std::move(std::get<Figure>(loaded));
                row_ = 0;
                table_->setTable(std::move(std::get<ResultTable>(loaded)));
                showHeatmap();
                showDimension();
            });
    }

    /// Describes the selected row's dimension by its correlated properties. A refit's dimensions are displayed nowhere
    /// else.
    void showDimension() {
        constexpr std::size_t visibleProperties = 30;
        const ResultTable& table = table_->getTable();
        if (table.rows.empty())
            return dimension_->setFigure({});
        const std::string name = table.formatCellAt(row_, table.columns.size() - 1);
        const auto column =
            std::size_t(std::ranges::find(whole_.x.categories, name, &Category::label) - whole_.x.categories.begin());
        const Matrix& correlations = *std::get<Heatmap>(whole_.layers.front()).values;
        std::vector<std::size_t> order = makeIndexRange<std::size_t>(correlations.getRowCount());
        std::ranges::stable_sort(order, std::greater(),
                                 [&](std::size_t row) { return std::abs(correlations(row, column)); });
        Figure figure{"Dimension " + name, {"Spearman's ρ"}};
        Bars bars{.horizontal = true};
        for (const std::size_t row : order | std::views::take(visibleProperties)) {
            bars.positions.push_back(double(bars.positions.size()));
            bars.lengths.push_back(correlations(row, column));
            figure.y.categories.push_back(whole_.y.categories[row]);
        }
        figure.layers.emplace_back(std::move(bars));
        dimension_->setFigure(std::move(figure));
    }

    /// The range of the ranking that contains the selected row.
    void showHeatmap() {
        if (matches_)
            heatmap_->setFigure(matches_->makeHeatmap(row_ - row_ % getRowCount(), getRowCount()));
    }

    QComboBox* model_;
    QComboBox* class_;
    QComboBox* count_;
    FigureView* heatmap_ = new FigureView(tr("Properties by dimensions"));
    ResultTableView* table_ = new ResultTableView(tr("Matches"));
    FigureView* dimension_ = new FigureView(tr("Properties of the dimension"));
    std::shared_ptr<const PropertyMatches> matches_;
    Figure whole_; ///< The heatmap of all rows.
    std::size_t row_ = 0;
    LatestTaskRunner query_{workspace_.getJobs()};
};

} // namespace

QWidget* makeMatchesPage(Workspace& workspace, const EvaluationPtr& evaluation) {
    return new MatchesPage(workspace, evaluation);
}

} // namespace sparselens
