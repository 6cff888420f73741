#include "core/factor/fit.h"
#include "app/cli/commands/entries.h"
#include "app/cli/step_command.h"
#include "core/io/model_directory.h"
#include "core/io/read_vectors.h"
#include "core/steps/fit/fit_step.h"
#include "core/steps/sweep/sweep_step.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

class FitCommand final : public StepCommand {
public:
    using StepCommand::StepCommand;

private:
    void declareOutput(Arguments& arguments) override {
        StepCommand::declareOutput(arguments);
        arguments
            .add("--checkpoint-every", checkpointSeconds_,
                 fmt::format("For MODEL.checkpoint, which the same command resumes from. Default: {}",
                             checkpointSeconds_))
            .setValueName("SECONDS")
            .setRange(0, 1e9);
    }

    [[nodiscard]] bool supportsMpi() const override { return true; }

    std::vector<Input> loadInputs(Session& session) override {
        std::size_t width = 0;
        for (const std::filesystem::path& path : getVectorPaths())
            width += peekMinDimensions(path);
        checkFitMemory(width, parseFitSettings(makeStep().settings).options.dimensions);
        session.getFitExecution().checkpointFile = modelOutput_.getCheckpointFile();
        session.getFitExecution().checkpointSeconds = checkpointSeconds_;
        return StepCommand::loadInputs(session);
    }

    double checkpointSeconds_ = FitExecution().checkpointSeconds;
};

class SweepCommand final : public StepCommand {
public:
    using StepCommand::StepCommand;

private:
    void declareOutput(Arguments& arguments) override {
        StepCommand::declareOutput(arguments);
        arguments.add("--point", point_, "Write the model at this point to -o, as a MODEL, instead").setValueName("N");
    }

    CommandOutput run(Session& session) override {
        if (!point_)
            return StepCommand::run(session);
        const Step sweep = makeStep();
        const std::filesystem::path& directory = reportOutput_.getDirectory();
        if (directory.empty())
            throw UsageError("--point needs -o MODEL");
        session.getOutputGuard().checkModel(directory);
        const Result fitted =
            fitSweepPoint(sweep.settings, *point_, vectors_.load(getVectorPaths(), session), session.getTask());
        session.warn(fitted.warnings);
        writeModel(directory, *fitted.model, makeSweepModelStep(sweep.settings, *point_).settings, session.getTask());
        return {fitted.report, "Wrote " + directory.string() + '\n'};
    }

    std::optional<std::size_t> point_;
};

} // namespace

std::vector<CommandEntry> listFitCommands() {
    return {makeStepEntry<FitCommand>(fitKind), makeStepEntry<SweepCommand>(sweepKind)};
}

} // namespace sparselens
