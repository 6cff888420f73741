#include "ui/shell/datasets/evaluation_plan.h"

#include "core/base/text.h"
#include "core/project/lineage.h"
#include "core/steps/brain/brain_step.h"
#include "core/steps/dimensions/dimensions_step.h"
#include "core/steps/norms/norms_step.h"
#include "core/steps/similarity/similarity_step.h"

namespace sparselens {
namespace {

std::vector<ItemId> findDenseModels(const std::vector<ItemId>& models, const Catalogue& items) {
    std::vector<ItemId> dense = models;
    std::erase_if(dense, [&](ItemId id) { return items.at(id).isSparse(); });
    return dense.empty() ? findDenseSources(items, items.at(models.front())) : dense;
}

std::vector<std::vector<ItemId>> listDimensionTestInputs(const EvaluationPlan& plan, const Catalogue& items) {
    if (plan.dimensionTest == DimensionTest::None)
        return {};
    if (plan.dimensionTest == DimensionTest::AsTheyAre) {
        if (plan.models.size() < 2)
            throw Error("comparing best dimensions without a refit requires at least two models");
        return {plan.models};
    }
    const std::vector<ItemId> dense = findDenseModels(plan.models, items);
    if (dense.empty())
        throw Error("the best-dimension test refits dense vectors; select some, or disable the test");
    if (plan.dimensionTest == DimensionTest::RefitJointly)
        return {dense};
    std::vector<std::vector<ItemId>> each;
    each.reserve(dense.size());
    for (const ItemId id : dense)
        each.push_back({id});
    return each;
}

} // namespace

EvaluationPlan makePlan(const Item& evaluation) {
    const EvaluationSettings settings = parseEvaluationSettings(evaluation.step.settings);
    EvaluationPlan plan{.models = evaluation.inputs,
                        .data = {getTestData(evaluation.step).value()},
                        .predictsProperties = evaluation.step.kind != dimensionsKind.name,
                        .dimensionTest = DimensionTest::None,
                        .seed = settings.seed,
                        .resamples = settings.resamples,
                        .permutations = settings.permutations,
                        .shuffles = settings.shuffles};
    if (!plan.predictsProperties)
        plan.dimensionTest = settings.refit ? DimensionTest::RefitJointly : DimensionTest::AsTheyAre;
    plan.refitDimensions = settings.refit.value_or(plan.refitDimensions);
    for (const std::optional<Normalization> specified : settings.normalizations)
        plan.normalization = specified ? specified : plan.normalization;
    return plan;
}

std::vector<PlannedStep> makeSteps(const EvaluationPlan& plan, const Catalogue& items) {
    if (plan.models.empty())
        throw Error("select at least one model");
    std::vector<PlannedStep> steps;
    const auto add = [&](const std::string& title, const StepDescriptor& kind, const TestData& data,
                         const std::vector<ItemId>& inputs) -> EvaluationSettings& {
        steps.push_back({title + ": " + data.name, &kind, {data.reading}, inputs});
        steps.back().settings.seed = plan.seed;
        // The dialog's normalisation applies to dense vectors.
        for (const ItemId input : inputs)
            steps.back().settings.normalizations.push_back(items.at(input).isSparse() ? std::nullopt
                                                                                      : plan.normalization);
        return steps.back().settings;
    };
    for (const TestData& data : plan.data) {
        if (data.kind == DataKind::Similarity) {
            // Files with the same read settings share one table.
            const auto similar = std::ranges::find_if(steps, [&](const PlannedStep& step) {
                return step.kind == &similarityKind && step.settings.data.ratingColumn == data.reading.ratingColumn &&
                       step.settings.data.member == data.reading.member;
            });
            if (similar == steps.end()) {
                add("Similarity", similarityKind, data, plan.models).resamples = plan.resamples;
                continue;
            }
            std::ranges::copy(data.reading.files, std::back_inserter(similar->settings.data.files));
            similar->name = "Similarity: " + formatCount(similar->settings.data.files.size(), "data set");
        } else if (data.kind == DataKind::Brain) {
            add("Brain", brainKind, data, plan.models).resamples = plan.resamples;
            steps.back().settings.permutations = plan.permutations;
        } else {
            for (const std::vector<ItemId>& inputs : listDimensionTestInputs(plan, items)) {
                add("Best dimension", dimensionsKind, data, inputs).shuffles = plan.shuffles;
                if (plan.dimensionTest != DimensionTest::AsTheyAre)
                    steps.back().settings.refit = plan.refitDimensions;
            }
            if (plan.predictsProperties)
                add("Norms", normsKind, data, plan.models);
        }
    }
    if (steps.empty())
        throw Error(plan.data.empty() ? "select the data to evaluate on" : "select a test for the norms");
    return steps;
}

} // namespace sparselens
