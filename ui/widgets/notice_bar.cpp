#include "ui/widgets/notice_bar.h"

#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace sparselens {
namespace {

/// Its tint is translucent, so it suits both light and dark themes.
class NoticeStrip : public QWidget {
public:
    explicit NoticeStrip(QColor accent) : accent_(accent) {}

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), QColor(accent_.red(), accent_.green(), accent_.blue(), 45));
        painter.fillRect(0, 0, 4, height(), accent_);
    }

private:
    QColor accent_;
};

} // namespace

NoticeBar::NoticeBar() {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
}

void NoticeBar::postNotice(const QString& id, Tone tone, const QString& text, const std::vector<ActionButton>& offers) {
    if (QWidget* posted = getStrip(id); posted && rebindActionButtons(*posted, text, offers))
        return;
    removeNotice(id);
    auto* strip = new NoticeStrip(tone == Tone::Warning ? QColor(0xe69f00) : QColor(0x56b4e9));
    strip->setObjectName(id);
    auto* row = new QHBoxLayout(strip);
    row->setContentsMargins(14, 6, 8, 6);
    row->addWidget(makePlainLabel(text), 1);
    for (const ActionButton& actionButton : offers)
        row->addWidget(new QPushButton(actionButton.text));
    bindActionButtons(*strip, text, offers);
    layout()->addWidget(strip);
}

void NoticeBar::removeNotice(const QString& id) {
    if (QWidget* strip = getStrip(id)) {
        strip->setObjectName({});
        strip->hide();
        strip->deleteLater();
    }
}

QWidget* NoticeBar::getStrip(const QString& id) const {
    return findChild<QWidget*>(id, Qt::FindDirectChildrenOnly);
}

} // namespace sparselens
