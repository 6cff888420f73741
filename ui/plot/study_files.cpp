#include "ui/plot/study_files.h"

#include "core/figure/table_formats.h"
#include "core/io/bytes/output.h"
#include "core/study/study_html.h"
#include "ui/plot/figure_print.h"
#include "ui/plot/headless_qt.h"

namespace sparselens {

StudyPrint::StudyPrint(FinishedStudy finished) : finished_(std::move(finished)) {
    for (const StudyFigure& figure : finished_.outputs.figures)
        prints_.push_back(std::make_shared<const FigurePrint>(figure.figure, figure.page));
}

std::vector<std::string> StudyPrint::write(const TaskContext& task) const {
    const StudyOutputs& outputs = finished_.outputs;
    OutputSet files(finished_.directory);
    OutputFile& report = files.add(studyReportName);
    std::vector<std::string> names;
    const auto add = [&](const std::string& name, const std::string& bytes) {
        task.report("Writing", {});
        files.add(name, bytes);
        names.push_back(name);
    };
    std::vector<std::string> pictures;
    for (std::size_t i = 0; i < prints_.size(); ++i) {
        const std::string& id = outputs.figures[i].id;
        add(id + ".pdf", prints_[i]->renderBytes(FigureFormat::Pdf));
        add(id + ".svg", pictures.emplace_back(prints_[i]->renderBytes(FigureFormat::Svg)));
        add(id + "-data.csv", prints_[i]->renderBytes(FigureFormat::Csv));
    }
    for (const ResultTable& table : outputs.tables) {
        add(table.id + ".csv", formatCsv(table));
        add(table.id + ".tex", formatLatex(table));
    }
    report.write(formatStudyHtml(finished_.study, finished_.run, outputs, pictures, std::string("Qt ") + qVersion()));
    names.emplace_back(studyReportName);
    files.commit();
    return names;
}

std::vector<std::string> writeStudy(FinishedStudy finished, const TaskContext& task) {
    const HeadlessQt qt;
    return StudyPrint(std::move(finished)).write(task);
}

} // namespace sparselens
