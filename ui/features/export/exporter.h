#pragma once

#include "ui/plot/export_handler.h"
#include "ui/shell/jobs/job_runner.h"

#include <filesystem>

namespace sparselens {

class Workspace;

/// Exports a window's figures and tables to files or the clipboard, in the background.
class Exporter : public ExportHandler {
    Q_OBJECT
public:
    Exporter(QWidget& window, Workspace& workspace);

    void promptExport(const Figure& figure, const QString& name) override;
    void promptExport(const ResultTable& table, const TableFormat& format) override;
    void promptExport(const Report& report) override;
    void copy(const Figure& figure, const Page& page) override;
    [[nodiscard]] Page getPageSettings(const QString& name) const override;

    void save(const Figure& figure, const Page& page, const std::filesystem::path& file);
    [[nodiscard]] FigureFormat lastFormat() const;
    void remember(const QString& name, const Page& page, FigureFormat format);

    JobRunner& jobs();

private:
    QWidget& window_;
    Workspace& workspace_;
    LatestTaskRunner copying_;
};

} // namespace sparselens
