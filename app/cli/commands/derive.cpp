#include "app/cli/commands/entries.h"
#include "app/cli/step_command.h"
#include "core/io/bytes/output.h"
#include "core/io/vectors/word_list.h"
#include "core/steps/common/view_settings.h"
#include "core/steps/concat/concat_step.h"
#include "core/steps/intersect/intersect_step.h"
#include "core/steps/pool/pool_step.h"
#include "core/steps/restrict/restrict_step.h"

namespace sparselens {
namespace {

/// The reader applies --words and --top as it streams, so no step is run.
class RestrictCommand final : public StepCommand {
public:
    using StepCommand::StepCommand;

private:
    CommandOutput run(Session& session) override {
        if (const ReadOptions reading = vectors_.readOptions();
            reading.words.empty() && !reading.top && reading.where.empty())
            throw UsageError("specify --words, --top or --where");
        vectorsOutput_.check(session);
        return vectorsOutput_.write(*loadInputs(session).front().result, session);
    }
};

class IntersectCommand final : public StepCommand {
public:
    using StepCommand::StepCommand;

private:
    void declareOutput(Arguments& arguments) override {
        StepCommand::declareOutput(arguments);
        arguments.addOutputFile("--lost", lostWordsFile_, "Write the words that it loses, one a line");
    }

    CommandOutput finish(const Step& step, const Result& result, Inputs inputs, Session& session) override {
        CommandOutput commandOutput = StepCommand::finish(step, result, inputs, session);
        if (!lostWordsFile_.empty())
            writeFile(lostWordsFile_, toLines(getLostWords(result)));
        return commandOutput;
    }

    std::filesystem::path lostWordsFile_;
};

/// --normalize applies to the pooled vectors.
class PoolCommand final : public StepCommand {
public:
    using StepCommand::StepCommand;

private:
    CommandOutput run(Session& session) override {
        const Step step = makeStep();
        vectorsOutput_.check(session);
        return vectorsOutput_.write(
            *loadPooled(getVectorPaths().front(), parsePoolSettings(step.settings), vectors_, session), session);
    }
};

class ConcatCommand final : public StepCommand {
public:
    using StepCommand::StepCommand;

private:
    void declareOutput(Arguments& arguments) override {
        arguments.add("--alpha", alpha_, "Weigh two inputs by A and 1 - A. Default: 0.5")
            .setValueName("A")
            .setRange(0, 1)
            .setExcluded(options_.getOption(weightKey));
        StepCommand::declareOutput(arguments);
    }

    Step makeStep() override {
        std::vector<ViewSettings> views = parseConcatParts(StepCommand::makeStep().settings);
        if (alpha_ && views.size() != 2)
            throw UsageError("--alpha requires 2 inputs; with more, specify --weight for each");
        if (alpha_) {
            views[0].weight = *alpha_;
            views[1].weight = 1 - *alpha_;
        } else if (!options_.getArguments().contains(weightKey)) {
            for (ViewSettings& view : views)
                view.weight = 1 / double(views.size());
        }
        return makeConcatStep(views);
    }

    std::optional<double> alpha_;
};

} // namespace

std::vector<CommandEntry> listDeriveCommands() {
    return {makeStepEntry<RestrictCommand>(restrictKind), makeStepEntry<IntersectCommand>(intersectKind),
            makeStepEntry<PoolCommand>(poolKind), makeStepEntry<ConcatCommand>(concatKind)};
}

} // namespace sparselens
