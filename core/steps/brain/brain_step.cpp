#include "core/steps/brain/brain_step.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

void describeBrain(ParameterList& list, EvaluationSettings& settings) {
    describeEvaluation(list, settings, "RDM", "Files or directories of participants' RDMs or response patterns");
    describeRdmReading(list, settings.data);
    list.add("permutations", settings.permutations, "Of the words, for p")
        .setRange(0, maxDrawCount)
        .setDefaultText(fmt::format("{}, or fewer for large RDMs", defaultBrainPermutations));
    addResamples(list, settings).setDefaultText(fmt::format("{}, or fewer for large RDMs", defaultBrainResamples));
}

BrainEstimates makeEstimates(const BrainScore& score) {
    return {score.twoVsTwo.getEstimate(), score.spearman.getEstimate(), std::make_from_tuple<RsaValues>(score.rsa),
            score.p};
}

GroupScores makeGroupScores(const ParticipantGroup& group) {
    GroupScores scores{group.name, group.members};
    if (group.ceiling) {
        scores.ceilingLower = std::make_from_tuple<RsaValues>(group.ceiling->lower);
        scores.ceilingUpper = std::make_from_tuple<RsaValues>(group.ceiling->upper);
    }
    std::vector<Resampled> twoVsTwo;
    std::vector<Resampled> rsa;
    for (const BrainScore& mean : group.means) {
        scores.scores.push_back(makeEstimates(mean));
        twoVsTwo.push_back(mean.twoVsTwo);
        rsa.push_back(mean.spearman);
    }
    scores.differences = {computePairwiseDifferences(twoVsTwo), computePairwiseDifferences(rsa)};
    return scores;
}

std::string formatBrainSummary(const BrainReport& report) {
    return formatDetected("RDMs", report.detected.value_or(std::vector<std::string>()));
}

Result runBrain(const EvaluationSettings& settings, Inputs inputs, const TaskContext& task) {
    const std::vector<Candidate> candidates = makeCandidates(inputs, settings);
    auto [rdms, kinds, detected] = readRdms(settings.data.files, settings.data.getRdmOptions(), task);
    BrainScores scores = scoreBrain(candidates, rdms, {settings.permutations, settings.resamples, settings.seed}, task);

    Result result;
    result.warnings = std::move(scores.warnings);
    BrainReport report{
        {}, scores.words->size(), scores.wordsTotal, scores.maskedCells, scores.permutations, scores.resamples};
    report.setModels(candidates);
    if (!detected.empty())
        report.detected = detected;
    for (std::size_t p = 0; p < rdms.size(); ++p) {
        report.participants.push_back({rdms[p].name, rdms[p].group, std::string(rdmKindNames[std::size_t(kinds[p])])});
        for (const std::vector<BrainScore>& model : scores.scores)
            report.participants.back().scores.push_back(makeEstimates(model[p]));
        result.arrays[fmt::format("{}/items", p)] = *rdms[p].items;
        result.arrays[fmt::format("{}/distances", p)] = std::move(rdms[p].distances);
    }
    for (const ParticipantGroup& group : scores.groups)
        report.groups.push_back(makeGroupScores(group));
    for (std::size_t k = 0; k < scores.secondLevel.rows; ++k)
        report.secondLevel.emplace_back(std::from_range, scores.secondLevel.getRow(k));
    result.arrays["words"] = *scores.words;

    const GroupScores& all = report.groups.back();
    result.report = report;
    result.report.update({{"two_vs_two", all.scores.front().twoVsTwo.value},
                          {"rsa", all.scores.front().rsa.value},
                          {"p", all.scores.front().p},
                          {"ceiling_lower", all.ceilingLower ? Json(all.ceilingLower->spearman) : Json()},
                          {"ceiling_upper", all.ceilingUpper ? Json(all.ceilingUpper->spearman) : Json()}});
    return result;
}

} // namespace

const StepDescriptor brainKind = defineStep<EvaluationSettings>(
    {.name = "brain",
     .version = 4,
     .title = "Test against brain data",
     .command = "eval brain",
     .summary = "Score 2 vs. 2 and RSA against participants' RDMs",
     .inputs = {evaluatedInput, comparedInputs},
     .makeTables = callWithTypedReport<makeBrainTables>,
     .makeDetails = makeBrainDetails,
     .tableIds = {"two-vs-two", "rsa", "rsa-measures", "brain-differences", participantsTableId},
     .figureIds = {"brain", "participants-", "second-level"},
     .citations = {"Xu, Murphy & Fyshe 2016: the 2 vs. 2 test of BrainBench.",
                   "Kriegeskorte, Mur & Bandettini 2008: representational similarity analysis."},
     .formatSummary = callWithTypedReport<formatBrainSummary>},
    {.describe = describeBrain, .run = runBrain, .serialize = serializeEvaluation, .parse = parseEvaluationSettings});

} // namespace sparselens
