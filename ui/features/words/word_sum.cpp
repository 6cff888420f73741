#include "ui/features/words/word_sum.h"

#include "core/base/text.h"
#include "core/figure/model_figures.h"
#include "ui/plot/figure_view.h"
#include "ui/shell/pictures/pictures.h"
#include "ui/shell/views/space_state.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QEvent>

namespace sparselens {
namespace {

constexpr std::size_t termsInLine = 4;
constexpr std::size_t wordsInTerm = 3;
constexpr std::size_t wordsInBar = 6;
/// Only codes made by other tools approach this limit.
constexpr std::size_t maxBars = 500;

QString sumMarkup(const Item& item, const Space& space, const Ranking& dimensions) {
    QString markup;
    for (std::size_t i = 0; i < std::min(dimensions.size(), termsInLine); ++i) {
        const auto [dimension, weight] = dimensions[i];
        markup += QString("%1&nbsp;%2&nbsp;×&nbsp;<a href='%3' style='text-decoration:none'>[%4]</a> ")
                      .arg(i == 0 ? "≈" : "+", QString::number(weight, 'f', 2), QString::number(dimension),
                           toQString(getDimensionName(item, space, dimension, wordsInTerm)).toHtmlEscaped());
    }
    if (dimensions.size() > termsInLine)
        markup += QObject::tr("+&nbsp;%1&nbsp;smaller").arg(dimensions.size() - termsInLine);
    return markup;
}

} // namespace

WordSum::WordSum(Workbench& workbench)
    : workbench_(workbench), word_(new ElidedLabel(TextRole::Title)), picture_(makePlainLabel()),
      sum_(makePlainLabel()), bars_(new FigureView(tr("Dimensions of the word"))),
      pictureQuery_(workbench.getWorkspace().getJobs()) {
    word_->setObjectName("word");
    sum_->setTextFormat(Qt::RichText);
    sum_->setAlignment(Qt::AlignTop);
    sum_->setMinimumSize(1, 2 * fontMetrics().lineSpacing() + 4);
    auto* content = new QWidget;
    makeColumnLayout({sum_, {bars_, 1}}, content, Margins::None);
    state_ = new EmptyState(content);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    picture_->setAccessibleName(tr("Picture of the word"));
    picture_->hide();
    auto* heading = new QHBoxLayout;
    heading->addWidget(word_, 1);
    heading->insertWidget(0, picture_);
    layout->addLayout(heading);
    layout->addWidget(state_, 1);

    connect(&workbench.getComparison(), &Comparison::changed, this, &WordSum::showWord);
    connect(&workbench.getWorkspace().getSelection(), &Selection::wordsChanged, this, &WordSum::showWord);
    connect(&workbench.getWorkspace().getSelection(), &Selection::wordsChanged, this, &WordSum::showPicture);
    connect(&Pictures::getInstance(workbench.getWorkspace()), &Pictures::changed, this, &WordSum::showPicture);
    connect(bars_, &FigureView::linkActivated, this, &WordSum::follow);
    connect(sum_, &QLabel::linkActivated, this, [this](const QString& to) { follow({.dimension = to.toULongLong()}); });
}

void WordSum::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    // Links take their colour when the markup is parsed.
    if (event->type() == QEvent::PaletteChange) {
        const QString markup = sum_->text();
        sum_->clear();
        sum_->setText(markup);
    }
}

void WordSum::follow(const Link& link) {
    if (const Item* model = workbench_.getComparison().getSparseLoader().getItem())
        workbench_.getWorkspace().getSelection().follow(link, model->id);
}

void WordSum::showPicture() {
    Pictures& pictures = Pictures::getInstance(workbench_.getWorkspace());
    const int side = 3 * fontMetrics().height();
    word_->setMinimumHeight(pictures.hasAny() ? side : 0);
    std::vector<std::string> words = workbench_.getWorkspace().getSelection().getWords();
    words.resize(std::min<std::size_t>(words.size(), 1));
    const SpacePtr& space = workbench_.getComparison().getSelectedLoader().getSpace();
    pictures.fetch(
        pictureQuery_, words, space ? space->getVectors().getRowInfo() : nullptr, 1,
        [this, side](const std::vector<WordPicture>& found) {
            picture_->setVisible(!found.empty());
            if (!found.empty())
                picture_->setPixmap(
                    QIcon(QPixmap::fromImage(found.front().image)).pixmap({side, side}, devicePixelRatioF()));
        });
}

void WordSum::showWord() {
    const std::vector<std::string>& words = workbench_.getWorkspace().getSelection().getWords();
    const SpaceLoader& sparse = workbench_.getComparison().getSparseLoader();
    word_->setText(words.empty() ? QString() : toQString(words.front()));
    if (!showSpaceState(*state_, workbench_, sparse))
        return;
    if (words.empty()) {
        state_->showMessage(tr("Choose a word"), tr("Type in the search box, or click a word in any view."));
        return;
    }
    const Space& space = *sparse.getSpace();
    const auto row = space.getVectors().words().find(words.front());
    if (!row) {
        std::vector<ActionButton> offers;
        if (sparse.getItem()->isModel())
            offers.push_back(workbench_.makeActionButton("encode", tr("Encode New Words…")));
        state_->showMessage(tr("Not in this model"),
                            tr("%1 has no code for this word.").arg(toQString(sparse.getItem()->name)), offers);
        return;
    }
    Ranking dimensions = listWordDimensions(space.getVectors(), *row);
    if (dimensions.empty()) {
        state_->showMessage(tr("Every dimension is zero"), tr("A smaller lambda gives more words a code."));
        return;
    }
    sum_->setText(sumMarkup(*sparse.getItem(), space, dimensions));

    const std::string title =
        formatCount(dimensions.size(), "active dimension") + " of " + std::to_string(space.top.size());
    dimensions.resize(std::min(dimensions.size(), maxBars));
    std::vector<std::string> names;
    for (const Scored& dimension : dimensions)
        names.push_back(getDimensionName(*sparse.getItem(), space, dimension.index, wordsInBar));
    Figure figure = makeWordFigure(dimensions, names, sparseColour);
    figure.title = title;
    bars_->setFigure(std::move(figure));
}

} // namespace sparselens
