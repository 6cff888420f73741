#include "app/cli/commands/entries.h"
#include "app/cli/figure_options.h"
#include "app/cli/step_command.h"
#include "app/cli/vectors_options.h"
#include "core/base/text.h"
#include "core/figure/table_formats.h"
#include "core/steps/common/evaluation_data.h"
#include "core/steps/lattice/lattice_figure.h"
#include "core/steps/lattice/lattice_files.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

bool isPictureFile(const std::filesystem::path& file) {
    const std::string extension = toLowerCase(file.extension().string());
    return extension == ".pdf" || extension == ".svg" || extension == ".png";
}

class LatticeCommand final : public StepCommand {
public:
    using StepCommand::StepCommand;

private:
    void declareOutput(Arguments& arguments) override {
        arguments.addOutputFile("-o,--output", outputs_,
                                "A diagram (.pdf, .svg, .png, .tex), the lattice (.dot, .graphml, .json) or the "
                                "context (.cxt, .cex, .csv, .dat); may be repeated");
        arguments.addFlag("--full-labels", style_.fullLabels, "Label each concept with its whole extent and intent");
        arguments.addChoice("--node-size", style_.size, nodeSizeNames, "In a diagram. Default: equal");
        arguments.addChoice("--format", format_, contextFormatNames, "The context's format");
        arguments.add("--object-column", columns_.objectColumn, "The column of objects in a list of pairs")
            .setValueName("NAME");
        arguments.add("--attribute-column", columns_.attributeColumn, "Its column of attributes").setValueName("NAME");
        arguments.add("--value-column", columns_.valueColumn, "Its column that says whether a pair is a cross")
            .setValueName("NAME");
        figures_.declare(arguments);
    }

    std::vector<Input> loadInputs(Session& session) override {
        const std::filesystem::path path =
            getVectorPaths().empty() ? std::filesystem::path() : getVectorPaths().front();
        ReadOptions read = vectors_.readOptions();
        if (std::error_code error; std::filesystem::is_directory(path, error) || path.extension() == ".npz")
            return vectors_.loadNormalized({&path, 1}, session);
        const ContextOptions options{format_,
                                     std::exchange(read.member, {}),
                                     std::exchange(read.delimiter, {}),
                                     std::exchange(read.header, {}),
                                     columns_.objectColumn,
                                     columns_.attributeColumn,
                                     columns_.valueColumn};
        if (read != ReadOptions() || vectors_.getNormalization() || !settings_.words.empty() ||
            !settings_.dimensions.empty() || settings_.threshold > 0 || settings_.topK || settings_.aboutConcepts)
            throw UsageError("the options that choose words, dimensions and values need a MODEL, not a context");
        if (!settings_.table.empty())
            return {};

        const ResultPtr context = session.run(makeContextStep(path, options), {}, path.string());
        detected_ = formatDetected(path.string(), context->report.value("detected", std::vector<std::string>()));
        return {{path.string(), context}};
    }

    void write(const LatticeAnalysis& analysis, const TaskContext& task) const {
        const auto isDrawn = [](const auto& file) {
            return isPictureFile(file) || getLatticeFormat(file) == LatticeFormat::Tikz;
        };
        const OrderDiagram diagram =
            std::ranges::any_of(outputs_, isDrawn) ? makeLatticeDiagram(analysis, style_, task) : OrderDiagram();
        for (const std::filesystem::path& file : outputs_) {
            if (isPictureFile(file))
                figures_.writeFile(makeDiagramFigure(diagram), file);
            else
                writeLattice(file, *getLatticeFormat(file), analysis, diagram, task);
        }
    }

    CommandOutput run(Session& session) override {
        for (const std::filesystem::path& file : outputs_) {
            if (!isPictureFile(file) && !getLatticeFormat(file))
                throw UsageError(file.string() + ": the name must end in .pdf, .svg, .png, .tex, .dot, .graphml, "
                                                 ".json, .cxt, .cex, .csv or .dat");
        }
        settings_ = parseLatticeSettings(makeStep().settings);
        if (settings_.countOnly && !outputs_.empty())
            throw UsageError("--count-only excludes --output");
        settings_.stability |= style_.size == NodeSize::Stability;
        const std::vector<Input> inputs = loadInputs(session);
        try {
            const ResultPtr result = session.run(makeLatticeStep(settings_), inputs);
            CommandOutput commandOutput{result->report, detected_ + latticeKind.formatSummary(result->report)};
            if (settings_.countOnly)
                commandOutput.json.erase("edges");
            if (!outputs_.empty() || settings_.implications) {
                const LatticeAnalysis analysis = getLatticeAnalysis(*result);
                write(analysis, session.getTask());
                if (analysis.implications)
                    commandOutput.text +=
                        '\n' + formatPlainText(makeImplicationTable(analysis.input, *analysis.implications));
            }
            return commandOutput;
        } catch (const LatticeTooLarge& error) {
            throw Error(fmt::format("{}. Specify --min-support {}{}", error.what(), error.fittingSupport,
                                    outputs_.empty() ? ", or --count-only" : ""));
        }
    }

    ContextOptions columns_;
    std::string detected_;
    ContextFormat format_ = ContextFormat::Detect;
    LatticeSettings settings_;
    DiagramStyle style_;
    std::vector<std::filesystem::path> outputs_;

    FigureOptions figures_;
};

} // namespace

std::vector<CommandEntry> listLatticeCommands() {
    return {makeStepEntry<LatticeCommand>(latticeKind)};
}

} // namespace sparselens
