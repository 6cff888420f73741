#include "core/base/text.h"
#include "core/io/hash.h"
#include "core/io/members.h"
#include "core/io/tables/number.h"
#include "core/io/tables/text_input.h"
#include "core/project/file_reference.h"
#include "core/schema/step_descriptor.h"
#include "core/steps/load/load_step.h"
#include "core/steps/registry.h"
#include "core/study/study.h"
#include "core/study/study_table.h"
#include "core/study/toml_limits.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

constexpr std::size_t maxStudySteps = 10'000;

/// One point of a step's grid.
struct GridPoint {
    StudyVariables variables = {};
    std::vector<std::size_t> inputs = {};
    std::string name = {}; ///< Distinguishes it from the other grid points.
};

std::string getTextOrDefault(const Json& value, const std::string& otherwise = {}) {
    return value.is_string() ? value.get<std::string>() : otherwise;
}

/// An invalid step keeps its results, so that the steps that use them report no follow-on errors.
class StudyReader {
public:
    StudyReader(Study& study, std::filesystem::path data) : study_(study), data_(std::move(data)) {}

    void read(const toml::table& root) {
        StudyTable top = makeTable(root);
        study_.title = getTextOrDefault(top.read({"title"}), sanitizeUtf8(study_.file.stem().string()));
        study_.description = getTextOrDefault(top.read({"description"}));
        for (const Json& citation : top.read({.key = "citations", .cardinality = Cardinality::List}))
            study_.citations.push_back(citation);
        if (const toml::table* renamed = top.findSubtable("rename")) {
            for (const auto& [name, node] : getEntries(*renamed))
                study_.renamed[name] = getTextOrDefault(makeTable(*renamed).read({name}));
        }
        if (const toml::table* inputs = top.findSubtable("inputs"))
            readInputs(*inputs);
        for (const toml::table* step : top.listSubtables("step"))
            readStep(makeTable(*step));
        for (const toml::table* figure : top.listSubtables("figure"))
            study_.figures.push_back(readOutput(makeTable(*figure), true));
        for (const toml::table* table : top.listSubtables("table"))
            study_.tables.push_back(readOutput(makeTable(*table), false));
        top.rejectOtherKeys();
        if (study_.steps.empty() && errors.empty())
            top.recordError({}, "the study has neither [inputs] nor a [[step]]");
    }

    StudyErrors errors;

private:
    StudyTable makeTable(const toml::table& table) { return {table, data_, errors}; }

    void readInputs(const toml::table& inputs) {
        for (const auto& [name, node] : getEntries(inputs)) {
            const toml::table* group = node->as_table();
            if (!group || group->is_inline() || group->contains("path")) {
                readInput(name, *node);
                continue;
            }
            std::vector<std::size_t>& members = groups_[name];
            for (const auto& [member, file] : getEntries(*group)) {
                members.push_back(study_.steps.size());
                readInput(member, *file);
            }
            if (members.empty())
                errors.emplace(node->source().begin.line, "the group " + quote(name) + " is empty");
        }
    }

    void readInput(const std::string& name, const toml::node& node) {
        const std::size_t line = node.source().begin.line;
        toml::table bare;
        bare.insert("path", node);
        StudyErrors own;
        StudyTable table(node.is_table() ? *node.as_table() : bare, data_, own);
        study_.steps.push_back({name, getStep(table, loadKind, {}), {}, line});
        table.rejectOtherKeys();
        // A table constructed here has no line numbers.
        for (const auto& [at, studyError] : own)
            errors.emplace(at == 0 ? line : at, studyError);
    }

    /// Resolves a list of ids and names to results. An id takes precedence over a name, and a later name over an
    /// earlier.
    std::vector<std::size_t> getResults(StudyTable& table, std::string_view key, const Json& references) {
        std::vector<std::size_t> results;
        for (const std::string reference : references) {
            const auto named =
                std::ranges::find(study_.steps.rbegin(), study_.steps.rend(), reference, &StudyStep::name);
            if (const auto group = groups_.find(reference); group != groups_.end()) {
                results.insert(results.end(), group->second.begin(), group->second.end());
            } else if (named != study_.steps.rend()) {
                results.push_back(std::size_t(study_.steps.rend() - named) - 1);
            } else {
                std::vector<std::string_view> known;
                for (const auto& entry : groups_)
                    known.emplace_back(entry.first);
                for (const StudyStep& step : study_.steps) {
                    if (std::ranges::count(known, step.name) == 0)
                        known.emplace_back(step.name);
                }
                table.recordError(key,
                                  "nothing above is called " + quote(reference) + formatSuggestion(reference, known));
            }
        }
        return results;
    }

    std::vector<GridPoint> getGrid(StudyTable& table) {
        std::vector<GridPoint> grid(1);
        const auto multiply = [&](const std::string& variable, const Json& values,
                                  std::span<const std::size_t> inputs) {
            if (grid.size() * values.size() + study_.steps.size() > maxStudySteps)
                return table.recordError({}, "a study may have at most " + formatCount(maxStudySteps, "step"));
            for (const GridPoint& point : std::exchange(grid, {})) {
                for (std::size_t i = 0; i < values.size(); ++i) {
                    GridPoint& next = grid.emplace_back(point);
                    next.variables[variable] = values[i];
                    next.name +=
                        ", " + (inputs.empty() ? variable + ' ' : "") + getTextOrDefault(values[i], values[i].dump());
                    if (!inputs.empty())
                        next.inputs.push_back(inputs[i]);
                }
            }
        };
        for (const std::string reference : table.read({.key = "each", .cardinality = Cardinality::List})) {
            const std::vector<std::size_t> members = getResults(table, "each", Json::array({reference}));
            Json names = Json::array();
            for (const std::size_t member : members)
                names.push_back(study_.steps[member].name);
            multiply(reference, members.empty() ? Json::array({reference}) : names, members);
        }
        if (const toml::table* varied = table.findSubtable("vary")) {
            for (const auto& [variable, node] : getEntries(*varied)) {
                const Json values = toJson(*node);
                if (!values.is_array() || values.empty())
                    makeTable(*varied).recordError(variable, "vary." + variable + " must be a list of values");
                multiply(variable, values.is_array() && !values.empty() ? values : Json::array({values}), {});
            }
        }
        return grid;
    }

    void checkInputs(StudyTable& table, const StepDescriptor& form, std::span<const std::size_t> inputs) const {
        if (!table.isFaulty() && (inputs.size() < form.getMinInputCount() || inputs.size() > form.getMaxInputCount())) {
            const bool isShort = inputs.size() < form.getMinInputCount();
            table.recordError(
                "inputs",
                fmt::format("a {} step takes at {} {}, and this has {}{}", form.name, isShort ? "least" : "most",
                            formatCount(isShort ? form.getMinInputCount() : form.getMaxInputCount(), "input"),
                            inputs.size(),
                            isShort || form.getMaxInputCount() == 0 ? "" : "; each makes one step for every input"));
        }
        for (const std::size_t input : inputs) {
            const StepDescriptor* source = findStepKind(study_.steps[input].step.kind);
            if (source && !source->hasVectors && source->name != form.otherInputKind)
                table.recordError("inputs", fmt::format("{} is a {} step, which gives no vectors",
                                                        quote(study_.steps[input].name), source->name));
        }
    }

    static Step getStep(StudyTable& table, const StepDescriptor& form, const GridPoint& point) {
        Json flat = Json::object();
        for (const Parameter& field : form.parameters) {
            if (Json value = field.isInternal ? Json() : table.read(field, point.variables); !value.is_null())
                flat[field.key] = std::move(value);
        }
        table.rejectOtherKeys();
        try {
            if (!table.isFaulty())
                return form.makeStep(flat, point.inputs.size());
        } catch (const Error& error) {
            table.recordError({}, error.what());
        }
        return {std::string(form.name), {}};
    }

    /// Settings as a project stores them, of which only the structure and the files are checked.
    Step makeStoredStep(StudyTable& table, const std::string& kindName, const toml::table& settings) const {
        table.rejectOtherKeys();
        try {
            const StepDescriptor& kind = getStepKind(kindName);

            if (kind.toArguments)
                kind.toArguments(toJson(settings));
            std::vector<std::filesystem::path> files = kind.listFiles(toJson(settings));
            for (std::filesystem::path& file : files) {
                file = (data_ / file).lexically_normal();
                if (computeStamp(file).empty())
                    table.recordError("settings", "settings names a file that does not exist: " + file.string());
            }
            return {kindName, kind.replaceFiles(toJson(settings), files)};
        } catch (const Json::exception& error) {
            const std::string message = error.what(); // It starts with the exception's id in brackets.
            table.recordError("settings", "settings does not have the stored form of this kind:" +
                                              message.substr(message.find(']') + 1));
            return {kindName, {}};
        } catch (const std::exception& error) {
            table.recordError("settings", error.what());
            return {kindName, {}};
        }
    }

    std::map<std::size_t, std::string> getLabels(StudyTable& table) {
        std::map<std::size_t, std::string> labels;
        if (const toml::table* specified = table.findSubtable("dimension_labels")) {
            for (const auto& [key, node] : getEntries(*specified)) {
                if (const auto dimension = parseCount(key); dimension && node->is_string())
                    labels[*dimension] = **node->as_string();
                else
                    makeTable(*specified).recordError(key, "a dimension's label reads like 12 = \"animals\"");
            }
        }
        return labels;
    }

    void readStep(StudyTable table) {
        const std::string id = getTextOrDefault(table.read({.key = "id", .isRequired = true}));
        const toml::table* stored = table.findSubtable("settings");
        std::vector<std::string_view> kinds;
        for (const StepDescriptor* form : listStepKinds()) {
            if (!stored && !form->summary.empty())
                kinds.push_back(form->name);
        }
        const std::string kind = getTextOrDefault(table.read({.key = "kind", .choices = kinds, .isRequired = true}));
        const StepDescriptor* form = findStepKind(kind);
        const auto labels = getLabels(table);
        const std::string labelledHash = getTextOrDefault(table.read({"dimension_labels_for"}));
        std::vector<StudyStep> made;
        for (GridPoint point : getGrid(table)) {
            const Json references = table.read({.key = "inputs", .cardinality = Cardinality::List}, point.variables);
            std::ranges::copy(getResults(table, "inputs", references), std::back_inserter(point.inputs));
            StudyStep step{getTextOrDefault(table.read({"name"}, point.variables), id + point.name),
                           {kind, {}},
                           point.inputs,
                           table.getLineNumber(),
                           getTextOrDefault(table.read({"note"}, point.variables)),
                           labels,
                           labelledHash};
            if (form && !form->summary.empty())
                checkInputs(table, *form, point.inputs);
            if (stored)
                step.step = makeStoredStep(table, kind, *stored);
            else if (form)
                step.step = getStep(table, *form, point);
            if (std::ranges::count(made, step.name, &StudyStep::name) > 0)
                errors.emplace(table.getLineNumber(), "several results would be called " + quote(step.name) +
                                                          "; put each group and varied value into name, like {text}");
            made.push_back(std::move(step));
        }
        if (groups_.contains(id) && !id.empty())
            table.recordError("id", "the id " + quote(id) + " is taken");
        for (StudyStep& step : made) {
            groups_[id].push_back(study_.steps.size());
            study_.steps.push_back(std::move(step));
        }
    }

    static void checkWhich(StudyTable& table, StudyOutputPlan& output, const StepDescriptor& form, bool isFigure) {
        const std::vector<std::string_view>& ids = isFigure ? form.figureIds : form.tableIds;
        const std::string_view noun = isFigure ? "figure" : "table";
        if (ids.empty())
            return table.recordError("from", fmt::format("a {} step has no {}", form.name, noun));
        if (output.which.empty())
            output.which = ids.front();
        const std::string stem = output.which.substr(0, output.which.find_last_not_of("0123456789") + 1);
        if (std::ranges::count(ids, stem) == 0 || stem.ends_with('-') == (stem == output.which))
            table.recordError("which", fmt::format("a {} step has no {} {}{}", form.name, noun, quote(output.which),
                                                   formatSuggestion(output.which, ids)));
    }

    static std::optional<double> getLength(StudyTable& table, std::string_view key, double minimum, double maximum) {
        const Json value = table.read({std::string(key), ParameterType::Number});
        if (value.is_null())
            return std::nullopt;
        if (value < minimum || value > maximum)
            table.recordError(key, fmt::format("{} must be from {} to {}", key, minimum, maximum));
        return value.get<double>();
    }

    StudyOutputPlan readOutput(StudyTable table, bool isFigure) {
        StudyOutputPlan output{
            getTextOrDefault(table.read({.key = "id", .isRequired = true}), "_"),
            getResults(table, "from",
                       table.read({.key = "from", .cardinality = Cardinality::List, .isRequired = true})),
            getTextOrDefault(table.read({"which"})), table.getLineNumber()};
        if (!isPlainFileName(output.id))
            table.recordError("id", "the id names files, so it may have only letters, digits, - and _");
        else if (output.id != "_" && !outputIds_.insert(toLowerCase(output.id)).second)
            table.recordError("id", "the id " + quote(output.id) + " is taken");
        if (const Json title = table.read({"title"}); !title.is_null())
            output.title = title;
        output.caption = getTextOrDefault(table.read({"caption"}));
        if (isFigure) {
            output.page.width = getLength(table, "width", Page::minLength, Page::maxLength);
            output.page.height = getLength(table, "height", Page::minLength, Page::maxLength);
            output.page.fontSize =
                getLength(table, "font_size", Page::minFontSize, Page::maxFontSize).value_or(output.page.fontSize);
        } else if (const Json rows = table.read({"rows", ParameterType::Count}); !rows.is_null()) {
            output.rows = rows;
        }
        for (const std::size_t step : output.steps) {
            if (const StepDescriptor* form = findStepKind(study_.steps[step].step.kind))
                checkWhich(table, output, *form, isFigure);
        }
        table.rejectOtherKeys();
        return output;
    }

    Study& study_;
    std::filesystem::path data_;
    std::map<std::string, std::vector<std::size_t>> groups_; ///< By id.
    std::set<std::string> outputIds_;
};

} // namespace

bool isPlainFileName(std::string_view id) {
    return !id.empty() && id.size() <= 100 &&
           toLowerCase(id).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string::npos;
}

Study readStudy(const std::filesystem::path& file, const std::filesystem::path& data) {
    const std::string text = readText(file);
    Study study{std::filesystem::absolute(file), computeHash(text)};
    StudyReader reader(study, data.empty() ? study.file.parent_path() : std::filesystem::absolute(data));
    try {
        checkKeyDepth(file, text);
        reader.read(toml::parse(text));
    } catch (const toml::parse_error& error) {
        reader.errors.emplace(error.source().begin.line, "this is not TOML. " + std::string(error.description()));
    }
    if (reader.errors.empty())
        return study;
    std::string message = "it has " + formatCount(reader.errors.size(), "error") + ", and nothing was run";
    for (const auto& [line, studyError] : reader.errors)
        message += fmt::format("\n  line {}: {}", line, studyError);
    if (data.empty() && message.find("a file that does not exist") != message.npos)
        message += "\nIf the data is not beside the study, name its directory with --data.";
    throw Error(file.string(), message);
}

} // namespace sparselens
