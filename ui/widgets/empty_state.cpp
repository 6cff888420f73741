#include "ui/widgets/empty_state.h"

#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QPushButton>

namespace sparselens {

void bindActionButtons(QWidget& message, const QString& text, const std::vector<ActionButton>& offers) {
    message.setAccessibleDescription(text);
    auto actionButton = offers.begin();
    for (QPushButton* button : message.findChildren<QPushButton*>()) {
        QObject::disconnect(button, &QPushButton::clicked, &message, nullptr);
        QObject::connect(button, &QPushButton::clicked, &message, (actionButton++)->run);
    }
}

bool rebindActionButtons(QWidget& message, const QString& text, const std::vector<ActionButton>& offers) {
    const bool readsTheSame =
        message.accessibleDescription() == text &&
        std::ranges::equal(message.findChildren<QPushButton*>(), offers, {}, &QPushButton::text, &ActionButton::text);
    if (readsTheSame)
        bindActionButtons(message, text, offers);
    return readsTheSame;
}

EmptyState::EmptyState(QWidget* content) {
    addWidget(content);
}

void EmptyState::showContent() {
    setCurrentIndex(0);
    if (message_) {
        removeWidget(message_);
        std::exchange(message_, nullptr)->deleteLater();
    }
}

void EmptyState::showMessage(const QString& title, const QString& text, const std::vector<ActionButton>& offers) {
    if (message_ && rebindActionButtons(*message_, title + '\n' + text, offers))
        return;
    showContent();
    message_ = new QWidget;
    auto* layout = new QVBoxLayout(message_);
    layout->setContentsMargins(32, 8, 32, 8);
    layout->setSpacing(12);
    layout->addStretch(2);
    for (QLabel* label : {makePlainLabel(title, TextRole::Title), makePlainLabel(text, TextRole::Muted)}) {
        label->setAlignment(Qt::AlignCenter);
        label->setSizePolicy({QSizePolicy::Ignored, QSizePolicy::Preferred});
        layout->addWidget(label);
    }
    for (const ActionButton& actionButton : offers) {
        auto* button = new QPushButton(actionButton.text);
        button->setMinimumSize(14 * fontMetrics().height(), 2 * fontMetrics().height() + 2);
        button->setAutoDefault(true);
        button->setDefault(&actionButton == &offers.front());
        layout->addWidget(button, 0, Qt::AlignCenter);
    }
    layout->addStretch(3);
    bindActionButtons(*message_, title + '\n' + text, offers);
    setCurrentIndex(addWidget(message_));
}

} // namespace sparselens
