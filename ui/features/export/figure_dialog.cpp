#include "ui/features/export/figure_dialog.h"

#include "ui/plot/figure_print.h"
#include "ui/widgets/forms.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QPushButton>

namespace sparselens {

FigureDialog::FigureDialog(QWidget* parent, Exporter& exporter, Figure figure, QString name)
    : QDialog(parent), exporter_(exporter), figure_(std::move(figure)), name_(std::move(name)), format_(new QComboBox),
      preset_(new QComboBox), fitsHeight_(new QCheckBox(tr("As the figure &needs"))),
      showsTitle_(new QCheckBox(tr("Print the &title"))), preview_(makePlainLabel()),
      size_(makePlainLabel({}, TextRole::Muted)), previewing_(exporter.jobs()) {
    setWindowTitle(tr("Export Figure"));
    previewTimer_.setSingleShot(true);
    connect(&previewTimer_, &QTimer::timeout, this, &FigureDialog::showPreview);
    preview_->setAccessibleName(tr("Preview"));
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setBackgroundRole(QPalette::Mid);
    preview_->setAutoFillBackground(true);
    preview_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    preview_->setMinimumSize(300, 240);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* saveButton = buttons->addButton(tr("&Save…"), QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &FigureDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->addButton(tr("&Copy"), QDialogButtonBox::ActionRole), &QPushButton::clicked, this, [this] {
        exporter_.remember(name_, page(), format());
        exporter_.copy(makeTitledFigure(), page());
        accept();
    });

    Page start = exporter.getPageSettings(name_);
    start.width = start.width.value_or(findCommonWidth(figure_));
    auto* layout = new QGridLayout(this);
    layout->setSpacing(12);
    layout->addLayout(makeForm(start), 0, 0);
    layout->addWidget(preview_, 0, 1);
    layout->addWidget(size_, 1, 0);
    layout->addWidget(buttons, 1, 1);
    saveButton->setDefault(true); // Only a button inside its dialog can be the default.
    layout->setColumnStretch(1, 1);
    layout->setRowStretch(0, 1);
    format_->setFocus();
    resize(QSize(62, 36) * fontMetrics().height());
}

QFormLayout* FigureDialog::makeForm(const Page& start) {
    auto* form = new QFormLayout;
    const auto addNumber = [&](const QString& caption, const QString& unit, double minimum, double maximum,
                               double value, int decimals) {
        auto* box = new QDoubleSpinBox;
        box->setDecimals(decimals);
        box->setRange(minimum, maximum);
        box->setSuffix(' ' + unit);
        box->setValue(value);
        connect(box, &QDoubleSpinBox::valueChanged, &previewTimer_, qOverload<>(&QTimer::start));
        return addNamedRow(*form, caption, box);
    };
    format_->addItems({"PDF", "SVG", "PNG", tr("CSV of its numbers")});
    format_->setCurrentIndex(int(exporter_.lastFormat()));
    addNamedRow(*form, tr("&Format"), format_);
    preset_->addItem(tr("Other"));
    preset_->addItem(tr("One column"), Page::oneColumn);
    preset_->addItem(tr("Two columns"), Page::twoColumns);
    connect(preset_, &QComboBox::currentIndexChanged, this, [this](int index) {
        if (index > 0)
            width_->setValue(preset_->currentData().toDouble());
    });
    addNamedRow(*form, tr("&Preset"), preset_);
    width_ = addNumber(tr("&Width"), tr("mm"), Page::minLength, Page::maxLength, *start.width, 1);
    height_ = addNumber(tr("&Height"), tr("mm"), Page::minLength, Page::maxLength, start.height.value_or(0), 1);
    form->addRow(QString(), fitsHeight_);
    fontSize_ = addNumber(tr("F&ont size"), tr("pt"), Page::minFontSize, Page::maxFontSize, start.fontSize, 1);
    dpi_ = addNumber(tr("&Resolution"), tr("dpi"), Page::minDpi, Page::maxDpi, start.dpi, 0);
    dpi_->setSingleStep(50);
    form->addRow(QString(), showsTitle_);
    fitsHeight_->setChecked(!start.height);
    showsTitle_->setChecked(!figure_.title.empty());
    showsTitle_->setEnabled(!figure_.title.empty());
    for (const QCheckBox* box : {fitsHeight_, showsTitle_})
        connect(box, &QCheckBox::toggled, &previewTimer_, qOverload<>(&QTimer::start));
    return form;
}

Page FigureDialog::page() const {
    return {width_->value(), fitsHeight_->isChecked() ? std::nullopt : std::optional(height_->value()),
            fontSize_->value(), dpi_->value()};
}

Figure FigureDialog::makeTitledFigure() const {
    Figure figure = figure_;
    if (!showsTitle_->isChecked())
        figure.title.clear();
    return figure;
}

FigureFormat FigureDialog::format() const {
    return FigureFormat(format_->currentIndex());
}

void FigureDialog::resizeEvent(QResizeEvent*) {
    previewTimer_.start();
}

void FigureDialog::showPreview() {
    const auto print = std::make_shared<FigurePrint>(makeTitledFigure(), page());
    const QSizeF inches = print->getSizeInMillimetres() / millimetresPerInch;
    const QSignalBlocker presetBlocker(preset_);
    const QSignalBlocker heightBlocker(height_);
    preset_->setCurrentIndex(std::max(0, preset_->findData(width_->value())));
    height_->setEnabled(!fitsHeight_->isChecked());
    if (fitsHeight_->isChecked())
        height_->setValue(print->getSizeInMillimetres().height());
    const QSize pixels = (inches * dpi_->value()).toSize();
    size_->setText(tr("As a PNG: %L1 × %L2 pixels").arg(pixels.width()).arg(pixels.height()));

    const double ratio = devicePixelRatioF();
    const QSizeF availableSpace = inches.scaled(preview_->size() - QSize(24, 24), Qt::KeepAspectRatio);
    previewing_.run([print, dpi = ratio * availableSpace.width() /
                                  inches.width()](const TaskContext&) { return print->renderImage(dpi); },
                    [this, ratio](QImage image) {
                        image.setDevicePixelRatio(ratio);
                        preview_->setPixmap(QPixmap::fromImage(std::move(image)));
                    },
                    [this](const QString& message) { preview_->setText(message); });
}

void FigureDialog::save() {
    const QString extension = toQString(figureFormatNames[std::size_t(format())]);
    const QString filters = tr("%1 (*.%2);;All figures (*.pdf *.svg *.png *.csv)").arg(extension.toUpper(), extension);
    promptForPath(this, {windowTitle(), PathKind::NewFile, filters, makeFileStem(name_.toLower()) + '.' + extension},
                  [this](const std::filesystem::path& file) {
                      exporter_.remember(name_, page(), format());
                      exporter_.save(makeTitledFigure(), page(), file);
                      accept();
                  });
}

} // namespace sparselens
