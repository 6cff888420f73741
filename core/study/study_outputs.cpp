#include "core/study/study_outputs.h"

#include "core/io/members.h"
#include "core/project/file_reference.h"
#include "core/project/lineage.h"
#include "core/steps/common/input_identity.h"
#include "core/steps/registry.h"
#include "core/study/report_guard.h"

#include <fmt/format.h>
#include <ranges>

namespace sparselens {
namespace {

/// Panels share a legend, so a colour must mean one name in all of them.
void colourByName(Figure& figure) {
    std::map<std::string, std::size_t> colours;
    for (Figure& panel : figure.panels) {
        for (Layer& layer : panel.layers) {
            if (auto* bars = std::get_if<Bars>(&layer); bars && !bars->name.empty())
                bars->colour = colours.emplace(bars->name, colours.size()).first->second;
        }
    }
}

void renameIn(Json& value, const std::map<std::string, std::string>& names) {
    if (value.is_structured())
        std::ranges::for_each(value, [&](Json& member) { renameIn(member, names); });
    else if (value.is_string() && names.contains(value))
        value = names.at(value);
}

class OutputMaker {
public:
    OutputMaker(const Study& study, const StudyRun& run, Project& project, const TaskContext& task)
        : study_(study), run_(run), project_(project), catalogue_(project.getCatalogue()), task_(task) {}

    const Report& reportAt(std::size_t step) {
        if (!reports_.contains(step)) {
            task_.report("Making figures and tables", std::nullopt);
            const Item& item = run_.items[step];
            Result result = *project_.getResult(item.id, task_);
            applyInputIdentities(result, listInputIdentities(catalogue_, item));
            renameIn(result.report, study_.renamed);
            reports_[step] = getStepKind(item.step.kind).makeReport(result);
        }
        return reports_[step];
    }

    StudyFigure makeFigure(const StudyOutputPlan& output) {
        Figure whole;
        for (const std::size_t step : output.steps) {
            const Figure& part = selectPart(reportAt(step).figures, output, step).figure;
            if (output.steps.size() == 1) {
                whole = part;
                break;
            }
            for (Figure panel : getPanels(part)) {
                panel.title = study_.steps[step].name + (panel.title.empty() ? "" : ": ") + panel.title;
                whole.panels.push_back(std::move(panel));
            }
        }
        if (output.steps.size() > 1) {
            colourByName(whole);
            const auto hasFirstYTitle = [&](const Figure& panel) { return panel.y.title == whole.panels[0].y.title; };
            if (std::ranges::all_of(whole.panels, hasFirstYTitle))
                shareValueAxis(whole);
        }
        whole.title = output.title.value_or(whole.title);
        return {output.id, std::move(whole), output.caption, output.page};
    }

    ResultTable makeTable(const StudyOutputPlan& output) {
        ResultTable whole{output.id, {}, {}};
        for (const std::size_t step : output.steps) {
            ResultTable part = selectPart(reportAt(step).tables, output, step);
            part.rows.resize(std::min(part.rows.size(), output.rows.value_or(SIZE_MAX)));
            if (output.steps.size() > 1)
                addStepColumn(part, study_.steps[step].name, output.rows == 1);
            if (whole.columns.empty())
                whole = {output.id, output.title.value_or(part.title), part.note, part.columns};
            if (!std::ranges::equal(whole.columns, part.columns, {}, &Column::heading, &Column::heading))
                throw makeOutputError(output, "the table of " + quote(study_.steps[step].name) + " has other columns");
            if (whole.note != part.note)
                whole.note.clear();
            std::ranges::move(part.rows, std::back_inserter(whole.rows));
        }
        whole.note = output.caption + (output.caption.empty() || whole.note.empty() ? "" : " ") + whole.note;
        return whole;
    }

private:
    /// Steps may be scored on different items, so no row is marked as the best.
    static void addStepColumn(ResultTable& table, const std::string& name, bool replacesFirst) {
        table.columns.insert(table.columns.begin(), {"Step"});
        for (std::vector<Cell>& row : table.rows)
            row.insert(row.begin(), name);
        for (Column& column : table.columns)
            column.marksBest = false;
        if (replacesFirst) {
            table.columns.erase(table.columns.begin() + 1);
            for (std::vector<Cell>& row : table.rows)
                row.erase(row.begin() + 1);
        }
    }

    [[nodiscard]] Error makeOutputError(const StudyOutputPlan& output, const std::string& cause) const {
        return {study_.file.string(), fmt::format("line {}", output.line), cause};
    }

    template <class Part>
    const Part& selectPart(const std::vector<Part>& parts, const StudyOutputPlan& output, std::size_t step) const {
        const auto found = output.which.empty() ? parts.begin() : std::ranges::find(parts, output.which, &Part::id);
        if (found == parts.end())
            throw makeOutputError(output,
                                  "the result " + quote(study_.steps[step].name) + " has no " + quote(output.which));
        return *found;
    }

    const Study& study_;
    const StudyRun& run_;
    Project& project_;
    Catalogue catalogue_;
    const TaskContext& task_;
    std::map<std::size_t, Report> reports_; ///< Indexed by step.
};

void checkStudyOutputs(const Study& study, const std::filesystem::path& directory) {
    OutputGuard guard;
    guard.addInput(study.file);
    std::vector<std::string> ids;
    for (const auto& [index, step] : std::views::enumerate(study.steps)) {
        for (const FileReference& file : listInputReferences(step.step))
            guard.addInput(file.path);
        if (study.figures.empty() && study.tables.empty()) {
            for (const std::string& id : listReportIds(step.step.kind))
                ids.push_back(fmt::format("{}-{}", index + 1, id));
        }
    }
    ids.append_range(study.figures | std::views::transform(&StudyOutputPlan::id));
    ids.append_range(study.tables | std::views::transform(&StudyOutputPlan::id));
    checkReportDirectory(guard, directory, ids);
    guard.checkReplaceable(directory / studyReportName);
}

std::shared_ptr<FileLock> lockStudyDirectory(const std::filesystem::path& directory) {
    std::shared_ptr<FileLock> lock;
    try {
        std::filesystem::create_directories(directory);
        lock = FileLock::tryAcquire(directory / ".sparselens-run.lock");
    } catch (const std::system_error& error) {
        throw Error(directory.string(), "cannot be written: " + error.code().message());
    }
    if (!lock)
        throw Error(
            directory.string(),
            "another run is writing to this directory; wait until it has finished, or choose another output directory");
    return lock;
}

} // namespace

StudyOutputs getOutputs(const Study& study, const StudyRun& run, Project& project, const TaskContext& task) {
    OutputMaker maker(study, run, project, task);
    StudyOutputs outputs;
    for (const StudyOutputPlan& figure : study.figures)
        outputs.figures.push_back(maker.makeFigure(figure));
    for (const StudyOutputPlan& table : study.tables)
        outputs.tables.push_back(maker.makeTable(table));
    for (std::size_t step = 0; study.figures.empty() && study.tables.empty() && step < study.steps.size(); ++step) {
        // Vectors that were only loaded or derived have no report, and may be large.
        if (run.items[step].hasVectors() && !run.items[step].isModel())
            continue;
        const Report& report = maker.reportAt(step);
        const auto main = [&](const std::string& id) {
            return StudyOutputPlan{
                .id = fmt::format("{}-{}", step + 1, id), .steps = {step}, .caption = study.steps[step].name + '.'};
        };
        if (!report.figures.empty())
            outputs.figures.push_back(maker.makeFigure(main(report.figures.front().id)));
        if (!report.tables.empty())
            outputs.tables.push_back(maker.makeTable(main(report.tables.front().id)));
    }
    return outputs;
}

FinishedStudy finishStudy(Study study, const std::filesystem::path& directory, const TaskContext& task) {
    checkStudyOutputs(study, directory);
    FinishedStudy finished{.study = std::move(study), .directory = directory, .lock = lockStudyDirectory(directory)};
    const std::unique_ptr<Project> project = openStudyProject(directory);
    finished.run = runStudy(finished.study, *project, task);
    finished.outputs = getOutputs(finished.study, finished.run, *project, task);
    return finished;
}

} // namespace sparselens
