#pragma once

#include <QStackedWidget>

#include <functional>

namespace sparselens {

/// A button's caption and callback.
struct ActionButton {
    QString text;
    std::function<void()> run;
};

/// Connects the buttons of a message, which has one for each ActionButton.
void bindActionButtons(QWidget& message, const QString& text, const std::vector<ActionButton>& offers);
/// The same if the message's text is unchanged; otherwise it returns false. Recreating the buttons would lose the
/// focus, or a click in progress.
bool rebindActionButtons(QWidget& message, const QString& text, const std::vector<ActionButton>& offers);

/// Displays its content, or a placeholder that states the prerequisites with buttons to satisfy them.
class EmptyState : public QStackedWidget {
public:
    explicit EmptyState(QWidget* content);

    void showContent();
    /// The first button is the primary one.
    void showMessage(const QString& title, const QString& text = {}, const std::vector<ActionButton>& offers = {});

private:
    QWidget* message_ = nullptr;
};

} // namespace sparselens
