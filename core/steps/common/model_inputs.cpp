#include "core/steps/common/model_inputs.h"

#include "core/base/text.h"
#include "core/data/autoencoder.h"
#include "core/io/hash.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sparselens {

const Model& getModel(const Input& input) {
    if (!input.result->model)
        throw Error(input.name, "the step requires a model with its dictionary, but the input has only vectors");
    return *input.result->model;
}

std::vector<std::size_t> findCompatibleViews(const Model& model, const Input& vectors,
                                             std::optional<std::size_t> requested) {
    if (requested >= model.views.size())
        throw Error(fmt::format("the model has {}, so there is no modality {}",
                                formatCount(model.views.size(), "modality", "modalities"), *requested + 1));
    const std::size_t width = getVectors(vectors)->getDimensionCount();
    std::vector<std::size_t> fitting;
    std::vector<std::string> others;
    for (std::size_t v = requested.value_or(0); v <= requested.value_or(model.views.size() - 1); ++v) {
        if (model.views[v].width == width)
            fitting.push_back(v);
        others.push_back(fmt::format("{}, as in {}", fmt::group_digits(model.views[v].width), model.views[v].name));
    }
    if (fitting.empty()) {
        throw Error(vectors.name,
                    fmt::format("its vectors have {}, but {} needs {}", formatCount(width, "dimension"),
                                requested ? fmt::format("modality {} of the model", *requested + 1) : "the model",
                                fmt::join(others, ", or ")));
    }
    return fitting;
}

Result makeModelResult(Model model, std::vector<Warning> warnings) {
    const SparseMatrix& codes = *model.codes->getSparse();
    Json report{{"words", codes.getRowCount()},
                {"dimensions", codes.width},
                {"objective", model.objective},
                {"sparsity", codes.computeSparsity()},
                {"nonzeros_per_word", double(codes.values.size()) / double(codes.getRowCount())},
                {"unused_dimensions", codes.countEmptyColumns()},
                {"lambda", model.getLambda()},
                {"converged", model.converged},
                {"passes", model.trace.empty() ? 0 : model.trace.back().passes}};
    report["fvu"] = model.fvu ? Json(*model.fvu) : Json();
    if (const auto* limit = std::get_if<ActiveLimit>(&model.coding))
        report["active"] = limit->count;
    if (const Autoencoder* autoencoder = model.getAutoencoder()) {
        report["autoencoder"] = autoencoder->library + ", " + autoencoder->architecture;
        if (autoencoder->k > 0)
            report["active"] = autoencoder->k;
    }
    for (const ModelView& view : model.views)
        report["normalize"].push_back(getName(view.normalizer.kind));
    EmbeddingPtr vectors = model.codes;
    return {std::move(vectors), std::make_shared<const Model>(std::move(model)), std::move(report),
            std::move(warnings)};
}

std::vector<Input> findFittedViews(const Model& model, std::span<const Input> specified) {
    std::vector<std::string> hashes;
    for (const Input& input : specified)
        hashes.push_back(computeHash(*getVectors(input)));
    std::vector<Input> views;
    for (const ModelView& view : model.views) {
        const auto found = std::ranges::find(hashes, view.inputHash);
        if (found == hashes.end())
            throw Error(fmt::format("the model was fitted to {}, and no input has exactly those vectors; specify them "
                                    "with the same --top and --words",
                                    view.name));
        views.push_back(specified[std::size_t(found - hashes.begin())]);
    }
    return views;
}

} // namespace sparselens
