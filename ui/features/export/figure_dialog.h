#pragma once

#include "ui/features/export/exporter.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;

namespace sparselens {

/// Sets a figure's page beside a preview of it, and saves or copies it.
class FigureDialog : public QDialog {
    Q_OBJECT
public:
    FigureDialog(QWidget* parent, Exporter& exporter, Figure figure, QString name);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QFormLayout* makeForm(const Page& start);
    void showPreview();
    void save();
    [[nodiscard]] Page page() const;
    [[nodiscard]] Figure makeTitledFigure() const;
    [[nodiscard]] FigureFormat format() const;

    Exporter& exporter_;
    Figure figure_;
    QString name_;
    QComboBox* format_;
    QComboBox* preset_;
    QDoubleSpinBox* width_ = nullptr;
    QDoubleSpinBox* height_ = nullptr;
    QCheckBox* fitsHeight_;
    QDoubleSpinBox* fontSize_ = nullptr;
    QDoubleSpinBox* dpi_ = nullptr;
    QCheckBox* showsTitle_;
    QLabel* preview_;
    QLabel* size_;
    QTimer previewTimer_;
    LatestTaskRunner previewing_;
};

} // namespace sparselens
