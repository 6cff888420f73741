#include "app/cli/figure_options.h"

#include "app/cli/qt_module.h"
#include "core/study/report_guard.h"

namespace sparselens {

void FigureOptions::declare(Arguments& arguments) {
    const std::string group = "Figures";
    const auto setWidth = [this](const std::string& text) {
        if (text == "one-column" || text == "two-column")
            page_.width = text == "one-column" ? Page::oneColumn : Page::twoColumns;
        else
            parseArgument(text, page_.width);
        if (*page_.width < Page::minLength || *page_.width > Page::maxLength)
            throw UsageError("it must be from 30 to 1000 mm, one-column or two-column");
    };
    arguments
        .addCallback("--figure-width", "Or one-column (85) or two-column (175). Default: the one that suits", false,
                     setWidth)
        .setValueName("MM")
        .setGroup(group);
    arguments.add("--figure-height", page_.height, "Default: what the figure needs")
        .setRange(Page::minLength, Page::maxLength)
        .setValueName("MM")
        .setGroup(group);
    arguments.add("--font-size", page_.fontSize, "Default: 8")
        .setRange(Page::minFontSize, Page::maxFontSize)
        .setValueName("PT")
        .setGroup(group);
    arguments.add("--dpi", page_.dpi, "Of PNG files. Default: 300")
        .setRange(Page::minDpi, Page::maxDpi)
        .setGroup(group);
    arguments
        .addCallback(
            "--figure-format", "For a directory of figures. May be repeated. Default: all", true,
            [this](const std::string& text) { formats_.push_back(FigureFormat(parseChoice(text, figureFormatNames))); })
        .setValueName(Arguments::formatChoicesText(figureFormatNames))
        .setGroup(group);
}

std::vector<std::string> FigureOptions::writeDirectory(const Report& report, const std::filesystem::path& directory,
                                                       Session& session) const {
    // Options can add tables and figures to those of the kind of step.
    checkReportDirectory(session.getOutputGuard(), directory, listReportIds(report));
    return loadQtServices().writeReport(report, directory, page_, formats_, session.getTask());
}

void FigureOptions::writeFile(const Figure& figure, const std::filesystem::path& file) const {
    loadQtServices().writeFigure(figure, file, page_);
}

} // namespace sparselens
