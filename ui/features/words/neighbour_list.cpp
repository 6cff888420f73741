#include "ui/features/words/neighbour_list.h"

#include "core/inspect/dimensions.h"
#include "core/inspect/neighbours.h"
#include "ui/shell/pictures/pictures.h"
#include "ui/widgets/tables.h"
#include "ui/widgets/text.h"

#include <QHeaderView>

namespace sparselens {
namespace {

constexpr std::size_t neighbourCount = 30;

} // namespace

NeighbourList::NeighbourList(Workspace& workspace, SpaceLoader& loader, const QString& title)
    : QTableWidget(0, 2), workspace_(workspace), loader_(loader), query_(workspace.getJobs()),
      pictures_(workspace.getJobs()) {
    styleTable(*this, title);
    setHorizontalHeaderLabels({title, tr("Cosine")});
    horizontalHeaderItem(1)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    horizontalHeader()->resizeSection(1, 9 * fontMetrics().horizontalAdvance('0'));
    viewport()->setCursor(Qt::PointingHandCursor);

    const auto follow = [this](const QModelIndex& index) {
        if (const QVariant word = index.siblingAtColumn(0).data(Qt::UserRole); word.isValid())
            workspace_.getSelection().follow({.word = word.toByteArray().toStdString()});
    };
    connect(this, &QTableView::clicked, this, follow);
    connect(this, &QTableView::activated, this, follow);
    connect(&workspace.getSelection(), &Selection::wordsChanged, this, &NeighbourList::ask);
    connect(&loader, &SpaceLoader::changed, this, &NeighbourList::ask);
    connect(&workspace, &Workspace::catalogueChanged, this, &NeighbourList::showTitle);
    connect(&Pictures::getInstance(workspace), &Pictures::changed, this, &NeighbourList::ask);
    ask();
}

void NeighbourList::showTitle() {
    horizontalHeaderItem(0)->setText(loader_.getItem() ? tr("Nearest in %1").arg(toQString(loader_.getItem()->name))
                                                       : accessibleName());
}

void NeighbourList::ask() {
    query_.cancel();
    showTitle();
    const SpacePtr space = loader_.getSpace();
    const std::vector<std::string>& words = workspace_.getSelection().getWords();
    if (!loader_.getItem() || words.empty()) {
        showMessage({});
    } else if (!space) {
        showMessage(loader_.getError().isEmpty() ? tr("Reading…") : tr("The vectors cannot be read"));
    } else if (const auto row = space->getVectors().words().find(words.front())) {
        query_.run(
            [=](const TaskContext& task) {
                return findNearestNeighbours(space->getVectors(), *row, neighbourCount, task);
            },
            [this](const Ranking& neighbours) { showNeighbours(neighbours); });
    } else {
        showMessage(tr("Not in %1").arg(toQString(loader_.getItem()->name)));
    }
}

void NeighbourList::showMessage(const QString& message) {
    pictures_.cancel();
    clearContents();
    setRowCount(message.isEmpty() ? 0 : 1);
    if (!message.isEmpty()) {
        setItem(0, 0, new QTableWidgetItem(message));
        item(0, 0)->setFlags(Qt::NoItemFlags);
    }
}

void NeighbourList::showNeighbours(const Ranking& neighbours) {
    showMessage(tr("None"));
    if (neighbours.empty())
        return;
    setRowCount(int(neighbours.size()));
    int row = 0;
    for (const Scored& neighbour : neighbours) {
        const std::string_view word = loader_.getSpace()->getVectors().words()[neighbour.index];
        setItem(row, 0, new QTableWidgetItem(toQString(word)));
        item(row, 0)->setData(Qt::UserRole, QByteArray(word.data(), qsizetype(word.size())));
        setItem(row, 1, new QTableWidgetItem(QString::number(neighbour.value, 'f', 3)));
        item(row++, 1)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    }
    scrollToTop();
    const std::vector<std::string> words = listRankedWords(loader_.getSpace()->getVectors().words(), neighbours);
    Pictures::getInstance(workspace_)
        .fetch(pictures_, words, loader_.getSpace()->getVectors().getRowInfo(), words.size(),
               [this, words](const std::vector<WordPicture>& found) {
                   // A blank icon keeps the other words aligned.
                   QPixmap blank(32, 32);
                   blank.fill(Qt::transparent);
                   for (int i = 0; i < rowCount() && !found.empty(); ++i) {
                       const auto picture = std::ranges::find(found, words[std::size_t(i)], &WordPicture::word);
                       item(i, 0)->setIcon(picture == found.end() ? blank : QPixmap::fromImage(picture->image));
                   }
               });
}

} // namespace sparselens
