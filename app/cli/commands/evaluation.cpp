#include "app/cli/commands/entries.h"
#include "app/cli/step_command.h"
#include "core/inspect/dimensions.h"
#include "core/inspect/ranking.h"
#include "core/steps/interpretability/interpretability_step.h"
#include "core/steps/norms/norms_step.h"

namespace sparselens {
namespace {

class NormsCommand final : public StepCommand {
public:
    using StepCommand::StepCommand;

private:
    void declareOutput(Arguments& arguments) override {
        arguments.add("--property", property_, "Also report this property's weights and errors").setValueName("NAME");
        StepCommand::declareOutput(arguments);
    }

    [[nodiscard]] Report makeExtraReport(const Result& result, Inputs models) const override {
        if (property_.empty())
            return {};
        std::vector<std::vector<Ranking>> top;
        for (const Input& model : models)
            top.push_back(topWords(*model.result->vectors, 3));
        return makePropertyReport(result, property_, [&](std::size_t model, std::size_t dimension) {
            return std::to_string(dimension) + ": " +
                   listWords(models[model].result->vectors->words(), top[model][dimension], 3);
        });
    }

    std::string property_;
};

class InterpretabilityCommand final : public StepCommand {
public:
    using StepCommand::StepCommand;

private:
    Step makeStep() override {
        InterpretabilitySettings settings = parseInterpretabilitySettings(StepCommand::makeStep().settings);
        const std::size_t inputCount = getVectorPaths().size();
        settings.isReferenceNormalized = settings.hasReference && vectors_.getNormalization(inputCount - 1, inputCount);
        return makeInterpretabilityStep(settings);
    }
};

} // namespace

std::vector<CommandEntry> listEvaluationCommands() {
    return {makeStepEntry<NormsCommand>(normsKind), makeStepEntry<InterpretabilityCommand>(interpretabilityKind)};
}

} // namespace sparselens
