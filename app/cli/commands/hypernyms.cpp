#include "app/cli/commands/entries.h"
#include "app/cli/step_command.h"
#include "core/base/text.h"
#include "core/data/hypernym_task.h"
#include "core/figure/table_formats.h"
#include "core/hypernym/training_set.h"
#include "core/io/hypernyms/hypernym_files.h"
#include "core/steps/hypernyms/hypernym_step.h"

namespace sparselens {
namespace {

CommandOutput makeScoresOutput(const Json& report) {
    CommandOutput commandOutput{report, {}};
    for (const ResultTable& table : hypernymKind.getTables(report))
        commandOutput.text += formatPlainText(table);
    return commandOutput;
}

class PredictHypernymsCommand final : public StepCommand {
public:
    using StepCommand::StepCommand;

private:
    void declareOutput(Arguments& arguments) override {
        arguments.addOutputFile("-o,--output", output_, "For 15 hypernyms a line, the best first").setValueName("OUT");
    }

    void checkOutput(const Step& step, Session& /*session*/) override {
        if (const HypernymSettings settings = parseHypernymSettings(step.settings);
            output_.empty() && !settings.queries.empty() && settings.gold.empty())
            throw UsageError("specify -o OUT for the answers, or --gold for a score");
    }

    CommandOutput finish(const Step& /*step*/, const Result& result, Inputs /*inputs*/, Session& /*session*/) override {
        CommandOutput commandOutput = makeScoresOutput(result.report);
        if (!output_.empty()) {
            const std::vector<TermList> predictions = getPredictionLines(result);
            writeTermLists(output_, predictions);
            commandOutput.text += "Wrote " + formatCount(predictions.size(), "line") + " to " + output_.string() + '\n';
        }
        return commandOutput;
    }

    std::filesystem::path output_;
};

class ScoreCommand final : public Command {
    void declare(Arguments& arguments) override {
        arguments.add("GOLD", settings_.gold, "Each query's hypernyms, a line each, with tabs between them")
            .setRequired();
        arguments.add("PREDICTIONS", predictions_, "Likewise, the best first").setRequired();
        arguments.addChoice("--rule", settings_.rule, scoringRuleNames, "Default: 2018, as in the published tables");
        const auto takeTraining = [this](const std::string& path) {
            if (!settings_.trainGold.empty())
                throw UsageError("specify it once");
            (settings_.train.empty() ? settings_.train : settings_.trainGold) = path;
        };
        arguments.addInputs("--train", "For the baseline. Default: GOLD's own commonest hypernyms", true, takeTraining)
            .setMaxValueCount(2)
            .setValueName("QUERIES GOLD");
        arguments.add("--queries", settings_.queries, "GOLD's queries, for a baseline by type").setValueName("FILE");
    }

    CommandOutput run(Session& session) override {
        const TaskContext& task = session.getTask();
        const auto [gold, predictions] = readGoldAndPredictions(settings_.gold, predictions_, task);
        const HypernymTask test = settings_.queries.empty()
                                      ? HypernymTask{std::vector<HypernymQuery>(gold.size()), gold}
                                      : readHypernymQueries(settings_.queries, settings_.gold, task);
        HypernymTask training =
            settings_.train.empty() ? test : readHypernymTraining(settings_.train, settings_.trainGold, task);
        for (HypernymQuery& query : training.queries)
            query.type = settings_.queries.empty() ? QueryType::Concept : query.type;

        const SystemScores baseline =
            scoreSystem(settings_.train.empty() ? "Commonest hypernyms of the gold" : "Commonest hypernyms", test.gold,
                        predictMostFrequentHypernyms(TrainingSet(training), test.queries), settings_.rule);
        const HypernymReport report{std::string(scoringRuleNames[std::size_t(settings_.rule)]),
                                    gold.size(),
                                    {scoreSystem("Predictions", gold, predictions, settings_.rule), baseline}};
        return makeScoresOutput(serializeWithMainScores(report));
    }

    HypernymSettings settings_;
    std::filesystem::path predictions_;
};

} // namespace

std::vector<CommandEntry> listHypernymsCommands() {
    return {makeStepEntry<PredictHypernymsCommand>(hypernymKind),
            {"hypernyms score", "Score predictions as SemEval-2018 Task 9 does", makeCommand<ScoreCommand>}};
}

} // namespace sparselens
