#include "ui/features/lattice/lattice_sliders.h"

#include "ui/widgets/box_layout.h"

#include <QLabel>
#include <QSlider>

namespace sparselens {
namespace {

constexpr int sliderSteps = 100;

/// Up to the step count, each step is one object. Beyond it, steps grow, since small supports matter most.
std::size_t getSupportAtStep(int step, std::size_t objects) {
    const double beyond = std::max(0.0, double(objects) - sliderSteps);
    return std::size_t(step + std::lround(beyond * std::pow(double(step) / sliderSteps, 3)));
}

} // namespace

struct LatticeSliders::Reading {
    int value;
    int minimum;
    int maximum;
    QString text;
};

LatticeSliders::LatticeSliders(LatticeSession& session) : session_(session), layout_(new QHBoxLayout(this)) {
    layout_->setContentsMargins({});
    addSlider(
        tr("Top k"), tr("How many of its largest values each word keeps"),
        [](const LatticeSettings& settings, const PreparedLatticeContext& prepared) -> std::optional<Reading> {
            if (!prepared.whole.isOfModel)
                return {};
            const int all = int(prepared.maxValues) + 1;
            const auto k = settings.topK ? settings.topK : settings.aboutConcepts ? prepared.whole.topK : std::nullopt;
            return Reading{k ? int(*k) : all, 1, all, k ? QString::number(*k) : tr("all")};
        },
        [](LatticeSettings& settings, const PreparedLatticeContext& prepared, int step) {
            settings.aboutConcepts.reset();
            settings.topK = step > int(prepared.maxValues) ? std::nullopt : std::optional<std::size_t>(step);
        });
    addSlider(
        tr("Threshold"), tr("A word has a dimension if its value is above this"),
        [](const LatticeSettings& settings, const PreparedLatticeContext& prepared) -> std::optional<Reading> {
            if (!prepared.whole.isOfModel || prepared.largestValue == 0)
                return {};
            return Reading{qRound(settings.threshold / prepared.largestValue * sliderSteps), 0, sliderSteps,
                           QString::number(settings.threshold, 'g', 3)};
        },
        [](LatticeSettings& settings, const PreparedLatticeContext& prepared, int step) {
            // Otherwise k would be recomputed and compensate for the threshold.
            if (std::exchange(settings.aboutConcepts, {}) && !settings.topK)
                settings.topK = prepared.whole.topK;
            settings.threshold = QString::number(prepared.largestValue * step / sliderSteps, 'g', 3).toDouble();
        });
    addSlider(
        tr("Support"), tr("Concepts with fewer objects than this are left out"),
        [this](const LatticeSettings& settings, const PreparedLatticeContext& prepared) -> std::optional<Reading> {
            if (session_.getViewState().isWalk())
                return {};
            const std::size_t objects = prepared.visible.context.objects.size();
            const int maximum = int(std::min<std::size_t>(objects, sliderSteps));
            int step = 0;
            while (step < maximum && getSupportAtStep(step, objects) < settings.minSupport)
                ++step;
            return Reading{step, 0, maximum, QString("≥ %L1").arg(settings.minSupport)};
        },
        [](LatticeSettings& settings, const PreparedLatticeContext& prepared, int step) {
            settings.minSupport = getSupportAtStep(step, prepared.visible.context.objects.size());
        });
}

void LatticeSliders::addSlider(
    const QString& name, const QString& help,
    const std::function<std::optional<Reading>(const LatticeSettings&, const PreparedLatticeContext&)>& read,
    const std::function<void(LatticeSettings&, const PreparedLatticeContext&, int)>& write) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(name);
    slider->setPageStep(2);
    auto* value = new QLabel;
    value->setMinimumWidth(7 * fontMetrics().horizontalAdvance('0'));
    auto* group = new QWidget;
    group->setToolTip(help);
    makeRowLayout({new QLabel(name), {slider, 1}, value}, group, Margins::None);
    layout_->addWidget(group, 1);

    const auto update = [=, this] {
        const auto reading =
            session_.getScene() ? read(session_.getViewState().settings, *session_.getScene()->prepared) : std::nullopt;
        group->setVisible(reading.has_value());
        if (!reading)
            return;
        value->setText(reading->text);
        const QSignalBlocker blocker(slider);
        slider->setRange(reading->minimum, reading->maximum);
        if (!slider->isSliderDown())
            slider->setValue(reading->value);
    };
    const auto apply = [=, this] {
        const ScenePtr scene = session_.getScene();
        const auto change = [&](LatticeViewState& viewState) {
            write(viewState.settings, *scene->prepared, slider->value());
        };
        if (scene)
            slider->isSliderDown() ? session_.preview(change) : session_.edit(name.toLower(), change);
    };
    connect(slider, &QSlider::valueChanged, this, apply);
    connect(slider, &QSlider::sliderReleased, this, apply);
    connect(&session_, &LatticeSession::stateChanged, this, update);
    update();
}

} // namespace sparselens
