#include "core/study/study_html.h"

#include "core/base/version.h"
#include "core/figure/table_formats.h"
#include "core/steps/registry.h"
#include "core/study/write_study.h"

#include <fmt/ranges.h>

#include <set>

namespace sparselens {
namespace {

constexpr std::string_view reportStyle = R"(
body { font: 16px/1.45 system-ui, sans-serif; color: #1a1a1a; background: #fff; max-width: 62em; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 2em; border-bottom: 1px solid #ccc }
figure { margin: 2em 0 } svg { max-width: 100%; height: auto; zoom: 1.3 }
section { overflow-x: auto; margin: 2em 0 }
table { border-collapse: collapse; font-size: 0.9em; border-top: 2px solid; border-bottom: 2px solid }
th { border-bottom: 1px solid } th, td { padding: 0.2em 0.7em; text-align: left; vertical-align: top }
tbody tr:nth-child(even) { background: #f4f4f4 }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
figcaption, section p { color: #555; font-size: 0.9em })";

std::string formatSettingsText(const Item& item) {
    Step step = item.step;
    getStepKind(step.kind).visitFiles(step.settings,
                                      [](Json& path) { path = path.get<std::filesystem::path>().filename(); });
    const Json settings = findArguments(step, item.inputs.size()).value_or(step.settings);
    std::vector<std::string> parts;
    for (const auto& [key, value] : settings.items()) {
        std::vector<std::string> values;
        for (const Json& each : value.is_array() ? value : Json::array({value}))
            values.push_back(each.is_string() ? each.get<std::string>() : each.dump());
        parts.push_back(fmt::format("{} = {}", key, fmt::join(values, ", ")));
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

ResultTable makeStepsTable(const Study& study, const StudyRun& run) {
    ResultTable table{{},
                      {},
                      "A kind's number is the version of its algorithm. Times are from when the result was computed.",
                      {{"No.", 0}, {"Result"}, {"Kind"}, {"Inputs"}, {"Settings"}, {"Release"}, {"Seconds", 2}}};
    for (std::size_t step = 0; step < run.items.size(); ++step) {
        const Item& item = run.items[step];
        std::vector<std::size_t> inputs = study.steps[step].inputs;
        for (std::size_t& input : inputs)
            ++input;
        table.rows.push_back({Score{double(step + 1)}, item.name,
                              fmt::format("{}\u00a0{}", item.step.kind, getStepKind(item.step.kind).version),
                              fmt::format("{}", fmt::join(inputs, ", ")), formatSettingsText(item),
                              item.metadata->release, Score{item.metadata->seconds}});
    }
    return table;
}

ResultTable makeFilesTable(const Study& study, const StudyRun& run) {
    std::map<std::filesystem::path, std::string> hashes;
    for (const Item& item : run.items) {
        for (const FileReference& file : item.files)
            hashes[file.path] = file.hash;
    }
    // Reports are shared, so they omit the directories of the data.
    std::filesystem::path shared = hashes.empty() ? "" : hashes.begin()->first.parent_path();
    while (shared.has_relative_path() && *hashes.rbegin()->first.lexically_relative(shared).begin() == "..")
        shared = shared.parent_path();
    ResultTable table{{}, {}, {}, {{"File"}, {"XXH3-128"}}, {{study.file.filename().string(), study.hash}}};
    for (const auto& [path, hash] : hashes)
        table.rows.push_back({path.lexically_relative(shared).generic_string(), hash});
    return table;
}

std::string formatHtmlList(const char* heading, const std::vector<std::string>& lines) {
    std::string html;
    for (const std::string& line : lines)
        html += "<li>" + escapeMarkup(line) + "</li>\n";
    return lines.empty() ? "" : fmt::format("<h2>{}</h2>\n<ul>\n{}</ul>\n", heading, html);
}

/// The svg element of a file, with IDs that are unique within the page. Each file numbers its gradients from 1.
std::string formatInlineSvg(std::string_view file, std::size_t figureIndex) {
    std::string svg(file.substr(file.find("<svg")));
    // Quotation marks in text are escaped, so these match only attributes.
    for (const std::string_view marker : {" id=\"", "=\"url(#"}) {
        for (std::size_t offset = svg.find(marker); offset != std::string::npos; offset = svg.find(marker, offset + 1))
            svg.insert(offset + marker.size(), fmt::format("figure{}-", figureIndex + 1));
    }
    return svg;
}

std::vector<std::string> listMethodCitations(const StudyRun& run) {
    std::set<std::string> citations;
    for (const Item& item : run.items) {
        for (const std::string_view citation : getStepKind(item.step.kind).citations)
            citations.emplace(citation);
    }
    return {citations.begin(), citations.end()};
}

} // namespace

std::string formatStudyHtml(const Study& study, const StudyRun& run, const StudyOutputs& outputs,
                            std::span<const std::string> pictures, const std::string& libraries) {
    std::string html = fmt::format("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                                   "<meta name=\"viewport\" content=\"width=device-width\">\n"
                                   "<title>{0}</title>\n<style>{1}</style>\n<h1>{0}</h1>\n<p>{2}</p>\n",
                                   escapeMarkup(study.title), reportStyle, escapeMarkup(study.description));
    html += outputs.figures.empty() ? "" : "<h2>Figures</h2>\n";
    for (std::size_t i = 0; i < outputs.figures.size(); ++i) {
        html += fmt::format("<figure>\n{}<figcaption>{}</figcaption>\n</figure>\n", formatInlineSvg(pictures[i], i),
                            escapeMarkup(outputs.figures[i].caption));
    }
    html += outputs.tables.empty() ? "" : "<h2>Tables</h2>\n";
    for (const ResultTable& table : outputs.tables)
        html += formatHtml(table);
    std::vector<std::string> warnings;
    std::ranges::transform(run.warnings, std::back_inserter(warnings), &Warning::getMessage);
    return html + formatHtmlList("Warnings", warnings) + "<h2>Steps</h2>\n" + formatHtml(makeStepsTable(study, run)) +
           "<h2>Input files</h2>\n" + formatHtml(makeFilesTable(study, run)) +
           formatHtmlList("Versions", {"Sparselens " + std::string(getVersion()), libraries}) +
           formatHtmlList("Sources", study.citations) + formatHtmlList("Methods", listMethodCitations(run)) +
           "</html>\n";
}

} // namespace sparselens
