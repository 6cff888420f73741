#include "core/io/fit_options_json.h"

#include <nlohmann/json.hpp>

namespace sparselens {

nlohmann::json serializeFitOptions(const FitOptions& options) {
    nlohmann::json json{{"dimensions", options.dimensions},
                        {"seed", options.seed},
                        {"lexicon", jointLexiconNames.at(std::size_t(options.lexicon))},
                        {"tolerance", options.tolerance},
                        {"max_iterations", options.maxIterations}};
    if (options.active)
        json["active"] = *options.active;
    else
        json[options.sparsity ? "sparsity" : "lambda"] = options.sparsity.value_or(options.lambda);
    if (!options.tree.empty())
        json["tree"] = formatBranching(options.tree);
    return json;
}

FitOptions parseFitOptions(const nlohmann::json& json) {
    FitOptions options;
    options.dimensions = json.at("dimensions");
    options.lambda = json.value("lambda", options.lambda);
    if (json.contains("sparsity"))
        options.sparsity = json["sparsity"].get<double>();
    if (json.contains("active"))
        options.active = json["active"].get<std::size_t>();
    options.seed = json.at("seed");
    options.lexicon = json.at("lexicon") == "union" ? JointLexicon::Union : JointLexicon::Shared;
    if (json.contains("tree"))
        options.tree = parseBranching(json["tree"].get<std::string>());
    options.tolerance = json.at("tolerance");
    options.maxIterations = json.at("max_iterations");
    return options;
}

static FitOptions restoreFitOptions(const Model& model, double lambda, const nlohmann::json& record,
                                    const nlohmann::json& stepSettings) {
    if (record.contains("options"))
        return parseFitOptions(record["options"]);
    nlohmann::json json = serializeFitOptions({.dimensions = model.dictionary.getRowCount(),
                                               .lambda = lambda,
                                               .sparsity = {},
                                               .seed = record.at("seed"),
                                               .tolerance = 1e-3,
                                               .tree = record.value("tree", Branching())});
    for (const char* key : {"sparsity", "lexicon", "tolerance", "max_iterations"}) {
        if (stepSettings.contains(key))
            json[key] = stepSettings[key];
    }
    return parseFitOptions(json);
}

nlohmann::json serializeFitRecord(const Model& model) {
    nlohmann::json record{{"options", serializeFitOptions(model.options)},
                          {"seed", model.options.seed},
                          {"tree", model.options.tree},
                          {"converged", model.converged}};
    if (model.fvu)
        record["fvu"] = *model.fvu;
    return record;
}

void restoreFitRecord(Model& model, double lambda, const nlohmann::json& record, const nlohmann::json& stepSettings) {
    model.options = restoreFitOptions(model, lambda, record, stepSettings);
    model.coding = makeCodingRule(model.options, lambda);
    model.converged = record.at("converged");
    if (record.contains("fvu"))
        model.fvu = record["fvu"].get<double>();
}

} // namespace sparselens
