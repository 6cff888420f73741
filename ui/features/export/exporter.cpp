#include "ui/features/export/exporter.h"

#include "core/figure/table_formats.h"
#include "core/io/bytes/output.h"
#include "core/study/report_guard.h"
#include "ui/features/export/figure_dialog.h"
#include "ui/plot/figure_print.h"
#include "ui/plot/report_files.h"
#include "ui/shell/workspace/workspace.h"
#include "ui/widgets/prompts.h"

#include <QClipboard>
#include <QMimeData>

namespace sparselens {
namespace {

constexpr const char* exportKey = "figure_export";

std::optional<double> getStoredNumber(const Json& holder, const char* key, double minimum, double maximum) {
    if (!holder.contains(key) || !holder[key].is_number())
        return {};
    return std::clamp(holder[key].get<double>(), minimum, maximum);
}

} // namespace

Exporter::Exporter(QWidget& window, Workspace& workspace)
    : ExportHandler(&window), window_(window), workspace_(workspace), copying_(workspace.getJobs()) {}

JobRunner& Exporter::jobs() {
    return workspace_.getJobs();
}

void Exporter::promptExport(const Figure& figure, const QString& name) {
    present(new FigureDialog(&window_, *this, figure, name));
}

void Exporter::promptExport(const ResultTable& table, const TableFormat& format) {
    promptForPath(&window_,
                  {tr("Export Table"), PathKind::NewFile, QString("%1 (*.%2)").arg(format.name, format.extension),
                   QString::fromStdString(table.id + '.' + format.extension)},
                  [=, this](const std::filesystem::path& file) {
                      workspace_.write(file,
                                       [=](Project&, const TaskContext&) { writeFile(file, format.toText(table)); });
                  });
}

void Exporter::promptExport(const Report& report) {
    promptForPath(&window_, {tr("Export All Tables and Figures"), PathKind::Directory},
                  [=, this](const std::filesystem::path& directory) {
                      workspace_.write(directory, [directory, ids = listReportIds(report),
                                                   print = ReportPrint(report, getPageSettings({}))](
                                                      Project& project, const TaskContext& task) {
                          checkReportDirectory(project.makeOutputGuard(), directory, ids);
                          print.write(directory, {}, task);
                      });
                  });
}

void Exporter::save(const Figure& figure, const Page& page, const std::filesystem::path& file) {
    workspace_.write(file, [file, print = std::make_shared<FigurePrint>(figure, page)](Project&, const TaskContext&) {
        writeFile(file, print->renderBytes(getFigureFormat(file)));
    });
}

void Exporter::copy(const Figure& figure, const Page& page) {
    copying_.run(
        [print = std::make_shared<FigurePrint>(figure, page), page](const TaskContext&) {
            return std::pair(print->renderImage(page.dpi), print->renderBytes(FigureFormat::Svg));
        },
        [this](const std::pair<QImage, std::string>& forms) {
            auto* data = new QMimeData;
            data->setImageData(forms.first);
            data->setData("image/svg+xml", QByteArray::fromStdString(forms.second));
            QGuiApplication::clipboard()->setMimeData(data);
            emit workspace_.noted(tr("Copied the figure"));
        },
        [this](const QString& message) { emit workspace_.failed(tr("The figure could not be copied."), message); });
}

Page Exporter::getPageSettings(const QString& name) const {
    Json stored = workspace_.getState(exportKey);
    const Json own = stored["figures"][name.toStdString()];
    const Json& text = own.is_null() ? stored : own;
    Page page{getStoredNumber(own, "width", Page::minLength, Page::maxLength),
              getStoredNumber(own, "height", Page::minLength, Page::maxLength)};
    page.fontSize = getStoredNumber(text, "font_size", Page::minFontSize, Page::maxFontSize).value_or(page.fontSize);
    page.dpi = getStoredNumber(text, "dpi", Page::minDpi, Page::maxDpi).value_or(page.dpi);
    return page;
}

FigureFormat Exporter::lastFormat() const {
    const Json name = workspace_.getState(exportKey)["format"];
    const auto* found = std::ranges::find(figureFormatNames, name.is_string() ? name.get<std::string>() : "");
    return found == figureFormatNames.end() ? FigureFormat::Pdf : FigureFormat(found - figureFormatNames.begin());
}

void Exporter::remember(const QString& name, const Page& page, FigureFormat format) {
    Json stored = workspace_.getState(exportKey);
    Json own{{"font_size", page.fontSize}, {"dpi", page.dpi}};
    stored.update(own);
    stored["format"] = figureFormatNames[std::size_t(format)];
    if (page.width)
        own["width"] = *page.width;
    if (page.height)
        own["height"] = *page.height;
    stored["figures"][name.toStdString()] = own;
    workspace_.setState(exportKey, stored);
}

} // namespace sparselens
