#include "core/steps/predict/predict_step.h"

#include "core/eval/diagnostics/view_prediction.h"
#include "core/steps/common/model_inputs.h"
#include "core/steps/common/vector_results.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

/// View numbers are 1-based.
struct PredictSettings {
    std::optional<std::size_t> from;
    std::optional<std::size_t> to;
};

void describePredict(ParameterList& list, PredictSettings& settings) {
    list.add("from", settings.from, "The modality that the vectors are, from 1")
        .setRange(1)
        .setUnit("N")
        .setDefaultText("the one of their width");
    list.add("to", settings.to, "The modality to predict, from 1")
        .setRange(1)
        .setUnit("N")
        .setDefaultText("the other one of two");
}

Result runPredict(const PredictSettings& settings, Inputs inputs, const TaskContext& task) {
    const Model& model = getModel(inputs[0]);
    if (model.views.size() < 2)
        throw Error(inputs[0].name, "it has 1 modality, and prediction requires a joint model");
    const std::vector<std::size_t> candidates =
        findCompatibleViews(model, inputs[1], settings.from.transform([](std::size_t view) { return view - 1; }));
    if (candidates.size() > 1)
        throw ParameterError("`from` must specify the modality of the vectors, since several have the width of ",
                             inputs[1].name);
    const std::size_t from = candidates.front();
    const std::size_t to = settings.to.value_or(model.views.size() == 2 ? 2 - from : 0) - 1;
    if (to >= model.views.size())
        throw ParameterError(
            fmt::format("`to` must specify the modality to predict, from 1 to {}", model.views.size()));

    Result result = makeVectorsResult(ViewPredictor(model, from, to, task).predict(*getVectors(inputs[1]), task));
    result.report.update({{"from", model.views[from].name}, {"to", model.views[to].name}});
    return result;
}

} // namespace

Step makePredictStep(std::size_t sourceViewIndex, std::size_t targetViewIndex) {
    return {std::string(predictKind.name),
            writeArguments(describePredict, PredictSettings{sourceViewIndex + 1, targetViewIndex + 1})};
}

const StepDescriptor predictKind = defineStep<PredictSettings>(
    {.name = "predict",
     .version = 4,
     .title = "Predicted vectors",
     .command = "predict",
     .summary = "Predict one modality of a joint model from another",
     .inputs = {{.name = "MODEL", .help = "A joint model", .isModel = true, .minViewCount = 2},
                {"VECTORS", "Words in one of its modalities"}},
     .output = StepOutput::Vectors},
    {describePredict, runPredict});

} // namespace sparselens
