#pragma once

#include "core/figure/page.h"
#include "core/figure/report.h"

#include <QObject>

class QWidget;

namespace sparselens {

struct TableFormat;

/// The interface through which views export figures and tables. The implementation is a direct child of the window.
class ExportHandler : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    /// Opens the export dialog. The project stores the settings under `name`.
    virtual void promptExport(const Figure& figure, const QString& name) = 0;
    /// Prompts for a file, and writes `table` to it in `format`.
    virtual void promptExport(const ResultTable& table, const TableFormat& format) = 0;
    /// Prompts for a directory, and writes every table and figure of `report` to it.
    virtual void promptExport(const Report& report) = 0;

    /// Copies `figure` to the clipboard as an image and as SVG.
    virtual void copy(const Figure& figure, const Page& page) = 0;
    /// The settings stored under `name`. The default has the font size and dpi of the last export.
    [[nodiscard]] virtual Page getPageSettings(const QString& name) const = 0;
};

/// The handler of the window that contains `widget`. That window must have one.
ExportHandler& getExportHandler(const QWidget& widget);

} // namespace sparselens
