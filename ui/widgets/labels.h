#pragma once

#include <QLabel>

namespace sparselens {

enum class TextRole { Body, Muted, Heading, Title };

/// A word-wrapped label that never interprets its text as markup.
QLabel* makePlainLabel(const QString& text = {}, TextRole role = TextRole::Body);

/// A single-line plain label that elides its text when space is insufficient.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(TextRole role = TextRole::Body);

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace sparselens
