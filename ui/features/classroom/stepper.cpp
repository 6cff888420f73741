#include "ui/features/classroom/stepper.h"

#include <QBoxLayout>
#include <QPushButton>

namespace sparselens {

Stepper::Stepper(const QString& name, QBoxLayout& row, int millisecondsPerStep) : QSlider(Qt::Horizontal) {
    setAccessibleName(name);
    setRange(1, 1);
    auto* back = new QPushButton(tr("Back"));
    auto* forward = new QPushButton(tr("Step"));
    auto* play = new QPushButton(tr("Play"));
    play->setCheckable(true);
    for (QPushButton* button : {back, forward, play})
        row.addWidget(button);
    row.addWidget(this, 1);
    player_.setInterval(millisecondsPerStep);
    stop_ = [play] { play->setChecked(false); };

    connect(back, &QPushButton::clicked, this, [this] { setValue(value() - 1); });
    connect(forward, &QPushButton::clicked, this, [this] { setValue(value() + 1); });
    connect(play, &QPushButton::toggled, this, [this](bool isOn) {
        if (isOn && value() == maximum())
            setValue(minimum());
        isOn ? player_.start() : player_.stop();
    });
    connect(&player_, &QTimer::timeout, this, [this] { value() < maximum() ? setValue(value() + 1) : stop_(); });
}

void Stepper::hideEvent(QHideEvent*) {
    if (player_.isActive())
        stop_();
}

} // namespace sparselens
