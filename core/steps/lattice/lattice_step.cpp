#include "core/steps/lattice/lattice_step.h"

#include "core/base/text.h"
#include "core/schema/command_line.h"
#include "core/steps/lattice/lattice_arrays.h"
#include "core/steps/lattice/lattice_figure.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

void validateLattice(const LatticeSettings& settings, std::size_t inputCount) {
    if (settings.table.empty() == (inputCount == 0))
        throw ParameterError("a lattice requires either an input or `table`");
}

LatticeAnalysis analyseContext(CaptionedContext input, const LatticeSettings& settings, const TaskContext& task) {
    LatticeAnalysis analysis{std::move(input), {}, settings.minSupport, settings.aocPoset};
    const FormalContext& context = analysis.input.context;
    analysis.lattice = (settings.aocPoset ? buildAocPoset : buildLattice)(context, {settings.minSupport}, task);
    if (settings.stability) {
        Stability stability = computeStability(context, analysis.lattice, task);
        analysis.stability = std::move(stability.values);
        analysis.isStabilityExact = stability.exact;
    }
    if (settings.implications) {
        analysis.implications = computeCanonicalBasis(context, settings.minSupport, maxImplications, task);
        if (!analysis.implications)
            throw Error(fmt::format("the basis exceeds the limit of {}; raise the minimum support",
                                    formatCount(maxImplications, "implication")));
    }
    return analysis;
}

Result runLattice(const LatticeSettings& settings, Inputs inputs, const TaskContext& task) {
    CaptionedContext input = makeCaptionedContext(settings, inputs.empty() ? nullptr : inputs[0].result.get(), task);
    if (!settings.hiddenObjects.empty() || !settings.hiddenAttributes.empty())
        input = input.getVisiblePart(settings);
    Result result{nullptr, nullptr, {}, input.warnings};
    if (settings.countOnly && !settings.aocPoset) {
        const std::uint64_t count = *countConcepts(input.context, settings.minSupport, UINT64_MAX, task);
        result.report =
            LatticeReport{storeContext(result, std::move(input.context)), settings.minSupport, input.topK, count};
    } else {
        result.report = storeAnalysis(result, analyseContext(std::move(input), settings, task));
    }
    return result;
}

std::string formatLatticeSummary(const LatticeReport& report) {
    std::string text =
        fmt::format("Context:  {}, {}, {}\n", formatCount(report.objects, "object"),
                    formatCount(report.attributes, "attribute"), formatCount(report.crosses, "cross", "crosses"));
    if (report.topK)
        text += "          from each word's " + formatCount(*report.topK, "largest value") + '\n';
    text += fmt::format("Concepts: {}", fmt::group_digits(report.concepts));
    if (report.minSupport > 0)
        text += " with at least " + formatCount(report.minSupport, "object");
    text += report.aocPoset ? " in the AOC-poset\n" : "\n";
    if (report.edges)
        text += fmt::format("Edges:    {}\n", fmt::group_digits(*report.edges));
    return text;
}

CommandLine buildLatticeCommand(const Json& stored, std::span<const std::string> inputs, const std::string& output) {
    const LatticeSettings settings = parseLatticeSettings(stored);
    return buildDefaultCommandLine(latticeKind, stored, inputs.first(settings.table.empty() ? inputs.size() : 0),
                                   settings.countOnly ? "" : output + ".json");
}

} // namespace

void describeLattice(ParameterList& list, LatticeSettings& settings) {
    list.add("min_support", settings.minSupport, "Keep the concepts with at least this many objects")
        .setUnit("OBJECTS");
    list.add("count_only", settings.countOnly, "Count the concepts, without a limit");
    list.add("aoc_poset", settings.aocPoset, "Keep the concepts that introduce an object or attribute");
    list.add("stability", settings.stability, "Give each concept's stability").excludedKey = "count_only";
    list.add("implications", settings.implications, "List the Duquenne-Guigues basis").excludedKey = "count_only";
    list.add("hide_object", settings.hiddenObjects, "An object to leave out").setUnit("NAME");
    list.add("hide_attribute", settings.hiddenAttributes, "An attribute to leave out").setUnit("NAME");
    list.add("table", settings.table, "A context in Burmeister's format, in place of the input").setUnit("TEXT");

    list.add("word", settings.words, "An object").setUnit("WORD").setDefaultText("all words");
    list.add("dimension", settings.dimensions, "An attribute").setUnit("N").setDefaultText("all in use");
    list.add("threshold", settings.threshold, "A cross is a value above this").setRange(0);
    list.add("top_k", settings.topK, "Keep each word's K largest values").setRange(1).setUnit("K");
    list.add("about", settings.aboutConcepts, "Choose K for about this many concepts")
        .setRange(1, maxStoredConcepts)
        .setUnit("CONCEPTS")
        .excludedKey = "top_k";
    list.setOptionGroup("word", "From a MODEL");
}

const StepDescriptor latticeKind =
    defineStep<LatticeSettings>({.name = "lattice",
                                 .title = "Concept lattice",
                                 .command = "lattice",
                                 .summary = "Find the concept lattice of a context or a model",
                                 .inputs = {{"CONTEXT", "A context (.cxt, .cex, .csv, .xlsx, FIMI) or a MODEL", 0}},
                                 .otherInputKind = "context",
                                 .makeDetails = makeLatticeReport,
                                 .tableIds = {"implications"},
                                 .figureIds = {"lattice"},
                                 .formatSummary = callWithTypedReport<formatLatticeSummary>,
                                 .buildCustomCommand = buildLatticeCommand},
                                {.describe = describeLattice, .run = runLattice, .validate = validateLattice});

Step makeLatticeStep(const LatticeSettings& settings) {
    return {std::string(latticeKind.name), writeArguments(describeLattice, settings)};
}

LatticeSettings parseLatticeSettings(const Json& settings) {
    return readArguments(describeLattice, settings);
}

} // namespace sparselens
