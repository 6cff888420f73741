#include "core/factor/encode.h"

#include "core/base/text.h"
#include "core/factor/autoencode.h"
#include "core/factor/fvu.h"
#include "core/factor/solver.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

std::string describeViews(const Model& model) {
    std::vector<std::string> views;
    for (const ModelView& view : model.views)
        views.push_back(fmt::format("{}: {} with {}", views.size() + 1, view.name, formatCount(view.width, "column")));
    return fmt::format("the model's views are {}", fmt::join(views, "; "));
}

std::size_t findInputView(const Model& model, std::span<const EncodeInput> inputs, std::size_t position) {
    const EncodeInput& input = inputs[position];
    const std::size_t width = input.vectors->getDimensionCount();
    std::vector<std::size_t> fitting;
    for (std::size_t v = 0; v < model.views.size(); ++v) {
        if (model.views[v].width == width && input.view.value_or(v) == v)
            fitting.push_back(v);
    }
    if (fitting.empty())
        throw Error(input.name,
                    fmt::format("its vectors have {}, but {}", formatCount(width, "column"), describeViews(model)));
    if (fitting.size() == 1)
        return fitting.front();
    if (inputs.size() == model.views.size() && model.views[position].width == width)
        return position;
    throw Error(input.name, "say which view these vectors are, as several have their width; " + describeViews(model));
}

} // namespace

Fitted encode(const Model& model, std::span<const EncodeInput> inputs, const TaskContext& task) {
    if (inputs.empty())
        throw Error("there are no vectors to encode");
    std::vector<EmbeddingPtr> vectors(model.views.size());
    std::vector<ModelView> views = model.views;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const std::size_t v = findInputView(model, inputs, i);
        if (vectors[v])
            throw Error(inputs[i].name, fmt::format("view {} is given twice; {}", v + 1, describeViews(model)));
        vectors[v] = inputs[i].vectors;
        views[v].name = inputs[i].name;
    }

    if (model.getAutoencoder())
        return applyAutoencoder(model, inputs.front(), task);
    const RowSource source(views, vectors, JointLexicon::Union, task);
    Solver solver(source, createStateFromDictionary(source, model), serialCommunicator, task);
    Model encoded = model;
    const ProblemScale& scale = source.getScale();
    encoded.trace = {scale.toUserUnits(solver.codeExactly(float(scale.toSolverLambda(model.getLambda()))))};
    encoded.objective = encoded.trace.back().objective;
    encoded.codes = std::make_shared<const Embedding>(source.getRowInfo(), scale.toUserUnits(solver.takeCodes()));
    encoded.fvu = computeFvu(encoded.trace.back(), *encoded.codes->getSparse(), source);
    std::vector<Warning> warnings = collectModelWarnings(*encoded.codes->getSparse());
    return {std::move(encoded), std::move(warnings)};
}

} // namespace sparselens
