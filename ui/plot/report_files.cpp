#include "ui/plot/report_files.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/figure/table_formats.h"
#include "core/io/bytes/output.h"
#include "ui/plot/figure_print.h"
#include "ui/plot/headless_qt.h"

namespace sparselens {

ReportPrint::ReportPrint(const Report& report, const Page& page) : tables_(report.tables) {
    for (const auto& [id, figure] : report.figures)
        figures_.emplace_back(id, std::make_shared<const FigurePrint>(figure, page));
}

std::vector<std::string> ReportPrint::write(const std::filesystem::path& directory,
                                            std::span<const FigureFormat> formats, const TaskContext& task) const {
    using enum FigureFormat;
    constexpr std::array allFormats{Pdf, Svg, Png, Csv};
    OutputSet output(directory);
    std::vector<std::string> names;
    const auto add = [&](const std::string& name, const std::string& bytes) {
        task.report("Writing", {});
        output.add(name, bytes);
        names.push_back(name);
    };
    for (const ResultTable& table : tables_) {
        for (const TableFormat& format : tableFormats)
            add(table.id + '.' + format.extension, format.toText(table));
    }
    for (const auto& [id, print] : figures_) {
        for (const FigureFormat format : formats.empty() ? allFormats : formats)
            add(id + (format == Csv ? "-data." : ".") + std::string(figureFormatNames[std::size_t(format)]),
                print->renderBytes(format));
    }
    output.commit();
    return names;
}

FigureFormat getFigureFormat(const std::filesystem::path& file) {
    const std::string extension = toLowerCase(file.extension().string());
    const auto* found =
        std::ranges::find(figureFormatNames, std::string_view(extension).substr(extension.empty() ? 0 : 1));
    if (found == figureFormatNames.end())
        throw Error(file.string(), "a figure's name must end in .pdf, .svg, .png or .csv");
    return FigureFormat(found - figureFormatNames.begin());
}

std::vector<std::string> writeReport(const Report& report, const std::filesystem::path& directory, const Page& page,
                                     std::span<const FigureFormat> formats, const TaskContext& task) {
    const HeadlessQt qt;
    return ReportPrint(report, page).write(directory, formats, task);
}

void writeFigure(const Figure& figure, const std::filesystem::path& file, const Page& page) {
    const FigureFormat format = getFigureFormat(file);
    const HeadlessQt qt;
    writeFile(file, FigurePrint(figure, page).renderBytes(format));
}

} // namespace sparselens
