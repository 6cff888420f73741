#include "core/figure/word_figures.h"
#include "ui/features/meaning/space_page.h"
#include "ui/plot/figure_view.h"
#include "ui/shell/views/form_state.h"
#include "ui/shell/views/word_chooser.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QSpinBox>

namespace sparselens {
namespace {

class HeatmapPage final : public SpacePage {
public:
    explicit HeatmapPage(Workbench& workbench)
        : SpacePage(workbench),
          words_(new WordChooser(workspace_, [this] { invalidate(); }, WordChooser::SeveralDimensions, 24)) {
        count_->setRange(1, 200);
        count_->setValue(20);
        count_->setKeyboardTracking(false);
        count_->setAccessibleName(tr("Number of dimensions"));
        count_->setPrefix(tr("the largest "));
        auto* sidebar = new QWidget;
        sidebar->setFixedWidth(13 * fontMetrics().height());
        auto* fields = new QVBoxLayout(sidebar);
        fields->setContentsMargins(0, 0, 4, 0);
        for (QWidget* part :
             std::initializer_list<QWidget*>{makePlainLabel(tr("Words"), TextRole::Heading), words_,
                                             makePlainLabel(tr("Dimensions"), TextRole::Heading), count_, note_})
            fields->addWidget(part);
        fields->addStretch();
        makeRowLayout({sidebar, {state_, 1}}, this);
        connect(count_, &QSpinBox::valueChanged, this, &HeatmapPage::invalidate);
        connect(view_, &FigureView::linkActivated, this, &HeatmapPage::follow);

        auto* form = new FormState(workspace_, "heatmap", this);
        words_->bindState(*form);
        form->bindField("dimension_count", count_);
    }

private:
    void refresh() override {
        query_.run(
            [visibleSpace = getSpace(), called = getNames(), wordsFor = words_->getWords(),
             project = workspace_.getProject(), count = std::size_t(count_->value())](const TaskContext& task) {
                const RdmSource source{{}, visibleSpace->result->vectors};
                std::vector<std::string> words;
                std::ranges::transform(wordsFor({&source, 1}, *project, task), std::back_inserter(words),
                                       &CategorisedWord::word);
                return makeWordHeatmap(visibleSpace->getVectors(), words, called, count);
            },
            [this](NotedFigure sheet) {
                note_->setText(toQString(sheet.note));
                state_->showContent();
                view_->setFigure(std::move(sheet.figure));
            },
            [this](const QString& message) {
                note_->clear();
                state_->showMessage(tr("No heatmap to show"), formatSentence(message));
            });
    }

    WordChooser* words_;
    QSpinBox* count_ = new QSpinBox;
    QLabel* note_ = makePlainLabel({}, TextRole::Muted);
    FigureView* view_ = new FigureView(tr("Words by dimensions"));
    EmptyState* state_ = new EmptyState(view_);
};

} // namespace

QWidget* makeHeatmapPage(Workbench& workbench) {
    return new HeatmapPage(workbench);
}

} // namespace sparselens
