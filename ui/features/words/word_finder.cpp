#include "ui/features/words/word_finder.h"

#include "core/base/text.h"
#include "ui/shell/views/form_state.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/tables.h"
#include "ui/widgets/text.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTableView>

namespace sparselens {

/// Fetches rows lazily as the view scrolls, so that a million matches cost no more than ten.
class WordRows : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void reset(SpacePtr space, std::vector<std::size_t> rows) {
        beginResetModel();
        space_ = std::move(space);
        rows_ = std::move(rows);
        fetched_ = int(std::min<std::size_t>(rows_.size(), batch));
        endResetModel();
    }

    [[nodiscard]] std::string_view getWord(int row) const {
        return space_->getVectors().words()[rows_[std::size_t(row)]];
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : fetched_; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        return role == Qt::DisplayRole ? toQString(getWord(index.row())) : QVariant();
    }
    [[nodiscard]] bool canFetchMore(const QModelIndex& parent) const override {
        return !parent.isValid() && std::size_t(fetched_) < rows_.size();
    }
    void fetchMore(const QModelIndex& parent) override {
        if (!canFetchMore(parent))
            return;
        const int more = int(std::min<std::size_t>(rows_.size() - std::size_t(fetched_), batch));
        beginInsertRows({}, fetched_, fetched_ + more - 1);
        fetched_ += more;
        endInsertRows();
    }

private:
    static constexpr std::size_t batch = 2000;

    SpacePtr space_;
    std::vector<std::size_t> rows_;
    int fetched_ = 0;
};

WordFinder::WordFinder(Workspace& workspace)
    : workspace_(workspace), query_(workspace.getJobs()), text_(new QLineEdit), list_(new QTableView),
      rows_(new WordRows(this)), count_(new ElidedLabel(TextRole::Muted)) {
    text_->setObjectName("word-search");
    text_->setPlaceholderText(tr("Find a word"));
    text_->setAccessibleName(tr("Find a word"));
    text_->setClearButtonEnabled(true);
    text_->setAcceptDrops(false);
    text_->installEventFilter(this);
    styleTable(*list_, tr("Matching words"));
    list_->setModel(rows_);
    list_->setAlternatingRowColors(false);
    list_->horizontalHeader()->hide();
    list_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    setFocusProxy(text_);

    makeColumnLayout({text_, {list_, 1}, count_}, this, Margins::None);

    connect(text_, &QLineEdit::textChanged, this, [this](const QString& text) { search(!text.trimmed().isEmpty()); });
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (!rows.isEmpty())
            workspace_.getSelection().setWords({std::string(rows_->getWord(rows.front().top()))});
    });
    connect(&workspace.getSelection(), &Selection::wordsChanged, this, &WordFinder::showSelectedWord);
    (new FormState(workspace, "word_search", this))->bindField("text", text_);
}

void WordFinder::setSpace(const SpacePtr& space) {
    if (std::exchange(space_, space) != space)
        search(false);
}

void WordFinder::search(bool selectFirst) {
    if (!space_) {
        query_.cancel();
        rows_->reset({}, {});
        count_->clear();
        return;
    }
    query_.run(
        [space = space_, text = text_->text().toStdString()](const TaskContext&) { return space->search.find(text); },
        [this, selectFirst](std::vector<std::size_t> rows) {
            count_->setText(rows.empty() ? tr("No word matches") : toQString(formatCount(rows.size(), "word")));
            rows_->reset(space_, std::move(rows));
            list_->scrollToTop();
            selectFirst ? list_->selectRow(0) : showSelectedWord();
        });
}

void WordFinder::showSelectedWord() {
    const std::vector<std::string>& words = workspace_.getSelection().getWords();
    if (words.size() == 1) {
        const QModelIndex current = list_->currentIndex();
        if (list_->selectionModel()->isSelected(current) && rows_->getWord(current.row()) == words.front())
            return;
        for (int row = 0; row < rows_->rowCount({}); ++row) {
            if (rows_->getWord(row) == words.front()) {
                list_->selectRow(row);
                return;
            }
        }
    }
    list_->clearSelection();
}

bool WordFinder::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::KeyPress)
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool movesInList =
        key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    return movesInList && QCoreApplication::sendEvent(list_, event);
}

} // namespace sparselens
