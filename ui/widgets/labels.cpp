#include "ui/widgets/labels.h"

#include <QPainter>

namespace sparselens {
namespace {

void setRole(QLabel& label, TextRole role) {
    label.setTextFormat(Qt::PlainText);
    if (role == TextRole::Muted)
        label.setForegroundRole(QPalette::PlaceholderText);
    if (role == TextRole::Heading || role == TextRole::Title) {
        QFont font = label.font();
        font.setBold(true);
        font.setPointSizeF(font.pointSizeF() * (role == TextRole::Title ? 1.3 : 1));
        label.setFont(font);
    }
}

} // namespace

QLabel* makePlainLabel(const QString& text, TextRole role) {
    auto* label = new QLabel;
    setRole(*label, role);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

ElidedLabel::ElidedLabel(TextRole role) {
    setRole(*this, role);
}

QSize ElidedLabel::minimumSizeHint() const {
    return {0, QLabel::minimumSizeHint().height()};
}

void ElidedLabel::paintEvent(QPaintEvent*) {
    QPainter(this).drawText(contentsRect(), int(alignment()) | Qt::TextSingleLine,
                            fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
}

} // namespace sparselens
