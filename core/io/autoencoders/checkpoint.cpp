#include "core/io/autoencoders/checkpoint.h"

#include "core/io/autoencoders/layouts.h"

#include <algorithm>

namespace sparselens {
namespace {

constexpr std::array<std::string_view, 5> weightsFileNames{"sae_weights.safetensors", "sae.safetensors", "params.npz",
                                                           "params.safetensors", "ae.pt"};

/// Empty unless `path` is the directory of a weights file or the configuration in it.
std::filesystem::path findWeightsFile(const std::filesystem::path& path) {
    const bool isConfig = path.filename() == "cfg.json" || path.filename() == "config.json";
    for (const std::string_view name : weightsFileNames) {
        const std::filesystem::path file = (isConfig ? path.parent_path() : path) / name;
        if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored))
            return file;
    }
    return {};
}

nlohmann::json readCheckpointConfig(const std::filesystem::path& file) {
    try {
        nlohmann::json config = nlohmann::json::parse(file.empty() ? "{}" : InputStream::fromFile(file).readAll());
        if (!config.is_object())
            throw Error(file.string(), "the configuration is not a JSON object");
        return config;
    } catch (const nlohmann::json::exception& error) {
        throw Error(file.string(), std::string("it is not valid JSON: ") + error.what());
    }
}

} // namespace

bool isAutoencoderCheckpoint(const std::filesystem::path& path) {
    return std::ranges::contains(weightsFileNames, path.filename().native()) || !findWeightsFile(path).empty();
}

CheckpointFiles findCheckpointFiles(const std::filesystem::path& path) {
    CheckpointFiles files{findWeightsFile(path)};
    if (files.weights.empty())
        files.weights = path;
    const std::filesystem::path directory = files.weights.parent_path();
    const bool usesCfg = files.weights.extension() == ".safetensors" && files.weights.stem() != "params";
    std::vector candidates{directory / (usesCfg ? "cfg.json" : "config.json")};
    // dictionary_learning keeps intermediate weights in a subdirectory.
    if (directory.filename() == "checkpoints" && !usesCfg)
        candidates.push_back(directory.parent_path() / "config.json");
    for (const std::filesystem::path& candidate : candidates) {
        if (std::error_code ignored; files.config.empty() && std::filesystem::is_regular_file(candidate, ignored))
            files.config = candidate;
    }
    return files;
}

Model readAutoencoder(const CheckpointFiles& files, const TaskContext& task) {
    if (std::error_code ignored; std::filesystem::is_directory(files.weights, ignored))
        throw Error(files.weights.string(),
                    "the directory has no sae_weights.safetensors, sae.safetensors, params.npz, "
                    "params.safetensors or ae.pt");
    CheckpointImport checkpoint{files, readCheckpointConfig(files.config), TensorReader(files.weights, task)};
    convertCheckpoint(checkpoint);
    checkpoint.autoencoder.validate(checkpoint.decoder, files.weights.string());

    Model model;
    SparseMatrix codes;
    model.options.dimensions = codes.width = checkpoint.decoder.getRowCount();
    model.options.lambda = 0;
    model.codes = std::make_shared<const Embedding>(Lexicon(), std::move(codes));
    model.views.push_back({"the autoencoder's input", {}, checkpoint.autoencoder.getWidth(), 1, {}});
    model.dictionary = std::move(checkpoint.decoder);
    model.coding = std::make_shared<const Autoencoder>(std::move(checkpoint.autoencoder));
    model.converged = true;
    return model;
}

} // namespace sparselens
