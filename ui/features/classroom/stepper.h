#pragma once

#include <QSlider>
#include <QTimer>

class QBoxLayout;

namespace sparselens {

/// A slider with buttons that step it and play it.
class Stepper : public QSlider {
    Q_OBJECT
public:
    /// Adds itself and its buttons to the row.
    Stepper(const QString& name, QBoxLayout& row, int millisecondsPerStep);

private:
    void hideEvent(QHideEvent* event) override;

    QTimer player_;
    std::function<void()> stop_;
};

} // namespace sparselens
