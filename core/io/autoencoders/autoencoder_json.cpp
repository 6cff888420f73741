#include "core/io/autoencoders/autoencoder_json.h"

#include "core/base/error.h"
#include "core/io/members.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace sparselens {

nlohmann::json serializeAutoencoder(const Autoencoder& autoencoder) {
    return {{"library", autoencoder.library},
            {"architecture", autoencoder.architecture},
            {"selection", Autoencoder::selectionNames.at(std::size_t(autoencoder.selection))},
            {"k", autoencoder.k},
            {"normalization", Autoencoder::normalizationNames.at(std::size_t(autoencoder.normalization))},
            {"input_bias", autoencoder.inputBias},
            {"output_bias", autoencoder.outputBias}};
}

void restoreAutoencoder(Model& model, const nlohmann::json& record, Matrix encoder, const std::string& source) {
    const auto findName = [&](const char* key, std::span<const std::string_view> names) {
        const auto name = record.at(key).get<std::string>();
        const auto found = std::ranges::find(names, name);
        if (found == names.end())
            throw Error(source, std::string("the autoencoder's ") + key + ' ' + quote(name) + " is unknown");
        return found - names.begin();
    };
    auto autoencoder = std::make_shared<const Autoencoder>(
        record.at("library").get<std::string>(), record.at("architecture").get<std::string>(),
        Autoencoder::Selection(findName("selection", Autoencoder::selectionNames)), record.at("k").get<std::size_t>(),
        Autoencoder::InputNormalization(findName("normalization", Autoencoder::normalizationNames)), std::move(encoder),
        record.at("input_bias").get<std::vector<float>>(), record.at("output_bias").get<std::vector<float>>());
    autoencoder->validate(model.dictionary, source);
    if (model.views.size() != 1)
        throw Error(source, "an autoencoder has 1 view, got " + std::to_string(model.views.size()));
    model.coding = std::move(autoencoder);
}

} // namespace sparselens
