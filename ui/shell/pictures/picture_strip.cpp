#include "ui/shell/pictures/picture_strip.h"

#include "ui/shell/pictures/pictures.h"
#include "ui/widgets/text.h"

#include <QPainter>

namespace sparselens {

PictureStrip::PictureStrip(Workspace& workspace) : workspace_(workspace), query_(workspace.getJobs()) {
    const int line = fontMetrics().height();
    setAccessibleName(tr("Pictures"));
    setViewMode(IconMode);
    setMovement(Static);
    setWrapping(false);
    setSelectionMode(NoSelection);
    setIconSize(QSize(2, 2) * (line + 1));
    setGridSize({9 * line / 2, iconSize().height() + line + 6});
    setFixedHeight(gridSize().height() + 2 * frameWidth() + 2);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    hide();
    for (const auto selected : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(this, selected, this, [this](const QListWidgetItem* entry) {
            workspace_.getSelection().follow({.word = entry->data(Qt::UserRole).toByteArray().toStdString()});
        });
    }
    connect(&Pictures::getInstance(workspace), &Pictures::changed, this, &PictureStrip::load);
}

void PictureStrip::showWords(std::vector<std::string> words, RowInfoPtr rows) {
    const bool hasOtherRows = std::exchange(rows_, std::move(rows)) != rows_;
    if (std::exchange(words_, std::move(words)) != words_ || hasOtherRows)
        load();
}

void PictureStrip::load() {
    constexpr std::size_t maxVisible = 16;
    Pictures& pictures = Pictures::getInstance(workspace_);
    setVisible(pictures.hasAny() || (rows_ && rows_->findColumn(ColumnType::Picture)));
    pictures.fetch(query_, words_, rows_, maxVisible, [this](const std::vector<WordPicture>& found) {
        clear();
        for (const auto& [word, image] : found) {
            auto* entry = new QListWidgetItem(QPixmap::fromImage(image), toQString(word), this);
            entry->setData(Qt::UserRole, QByteArray::fromStdString(word));
            entry->setSizeHint(gridSize());
        }
    });
}

void PictureStrip::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() > 0 || words_.empty())
        return;
    QPainter painter(viewport());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("None of these words has a picture"));
}

} // namespace sparselens
