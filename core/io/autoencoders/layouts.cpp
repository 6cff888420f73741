#include "core/io/autoencoders/layouts.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sparselens {
namespace {

/// The names of a library's tensors, and which of its matrices have one column per latent.
struct TensorLayout {
    std::string encoder;
    bool isEncoderTransposed;
    std::string encoderBias;
    std::string decoder;
    bool isDecoderTransposed;
    std::string decoderBias;
};

TensorLayout makeSaeLensLayout() {
    return {"W_enc", true, "b_enc", "W_dec", false, "b_dec"};
}

[[noreturn]] void refuseSetting(const CheckpointImport& checkpoint, const std::string& key, const std::string& cause) {
    throw Error(checkpoint.files.config.string(), quote(key), cause);
}

/// Python's None counts as absent.
template <class T>
T getSetting(const CheckpointImport& checkpoint, const std::string& pointer, const T& absent) {
    const nlohmann::json::json_pointer path('/' + pointer);
    if (!checkpoint.config.contains(path) || checkpoint.config.at(path).is_null())
        return absent;
    const nlohmann::json& value = checkpoint.config.at(path);
    if (value.type() != nlohmann::json(absent).type())
        refuseSetting(checkpoint, pointer,
                      fmt::format("expected a {}, got {}",
                                  std::is_same_v<T, std::size_t> ? "count" : nlohmann::json(absent).type_name(),
                                  value.is_structured() ? value.type_name() : value.dump()));
    return value.get<T>();
}

std::string getTextSetting(const CheckpointImport& checkpoint, const std::string& pointer, const std::string& absent) {
    return getSetting(checkpoint, pointer, absent);
}

std::size_t getCountSetting(const CheckpointImport& checkpoint, const std::string& pointer, std::size_t absent = 0) {
    return getSetting(checkpoint, pointer, absent);
}

void readWeights(CheckpointImport& checkpoint, const TensorLayout& layout, bool subtractsBias) {
    TensorReader& tensors = checkpoint.tensors;
    Autoencoder& autoencoder = checkpoint.autoencoder;
    const Shape& shape = tensors.getShape(layout.encoder, 2);
    const std::size_t count = shape[layout.isEncoderTransposed ? 1 : 0];
    const std::size_t width = shape[layout.isEncoderTransposed ? 0 : 1];
    if (count == 0 || width == 0)
        throw Error(checkpoint.files.weights.string(), quote(layout.encoder), "the tensor is empty");
    if (const std::size_t outputWidth = tensors.getShape(layout.decoderBias, 1)[0]; outputWidth != width)
        throw Error(checkpoint.files.weights.string(),
                    fmt::format("it maps {} columns to {}; transcoders are not supported", width, outputWidth));
    for (const auto& [key, actual] : {std::pair{"d_in", width}, {"d_sae", count}}) {
        if (const std::size_t stated = getCountSetting(checkpoint, key, actual); stated != actual)
            refuseSetting(checkpoint, key, fmt::format("it is {}, but the weights have {}", stated, actual));
    }
    {
        const Matrix weights = tensors.readMatrix(layout.encoder, count, width, layout.isEncoderTransposed);
        const std::vector<float> biases = tensors.readVector(layout.encoderBias, count);
        autoencoder.encoder = Matrix(count, width + 2);
        for (std::size_t i = 0; i < count; ++i)
            *std::ranges::copy(weights.getRow(i), autoencoder.encoder.getRow(i).begin()).out = biases[i];
    }
    checkpoint.decoder = tensors.readMatrix(layout.decoder, count, width, layout.isDecoderTransposed);
    autoencoder.outputBias = tensors.readVector(layout.decoderBias, width);
    autoencoder.inputBias = subtractsBias ? autoencoder.outputBias : std::vector<float>(width);
}

std::vector<float> readLatentVector(CheckpointImport& checkpoint, const std::string& name) {
    return checkpoint.tensors.readVector(name, checkpoint.decoder.getRowCount());
}

void setThresholds(CheckpointImport& checkpoint, std::span<const float> thresholds) {
    for (std::size_t i = 0; i < thresholds.size(); ++i)
        checkpoint.autoencoder.encoder.getRow(i).back() = thresholds[i];
}

/// With z = u W, the code is p = z exp(r) + b where z + gate > 0, that is, where p > b - gate exp(r).
void foldGates(CheckpointImport& checkpoint, const std::string& gateBiasName) {
    const std::vector<float> gates = readLatentVector(checkpoint, gateBiasName);
    const std::vector<float> logScales = readLatentVector(checkpoint, "r_mag");
    const std::size_t width = checkpoint.autoencoder.getWidth();
    for (std::size_t i = 0; i < gates.size(); ++i) {
        const std::span row = checkpoint.autoencoder.encoder.getRow(i);
        const float scale = std::exp(logScales[i]);
        for (float& weight : row.first(width))
            weight *= scale;
        row.back() = row[width] - gates[i] * scale;
    }
}

/// Scales each row of the decoder to length 1, and its latent's pre-activation by its former length.
void foldDecoderNorms(CheckpointImport& checkpoint) {
    for (std::size_t i = 0; i < checkpoint.decoder.getRowCount(); ++i) {
        double squares = 0;
        for (const double weight : checkpoint.decoder.getRow(i))
            squares += weight * weight;
        const auto norm = float(std::sqrt(squares));
        for (float& weight : checkpoint.decoder.getRow(i))
            weight = norm > 0 ? weight / norm : 0;
        for (float& weight : checkpoint.autoencoder.encoder.getRow(i))
            weight *= norm;
    }
}

/// Older checkpoints store a factor for each latent, which only fine-tuning changes from 1.
void checkScalingFactors(CheckpointImport& checkpoint) {
    for (const char* name : {"scaling_factor", "finetuning_scaling_factor"}) {
        if (checkpoint.tensors.has(name) &&
            !std::ranges::all_of(readLatentVector(checkpoint, name), [](float x) { return std::abs(x - 1) <= 1e-5F; }))
            throw Error(checkpoint.files.weights.string(), quote(name), "fine-tuned scaling factors are not supported");
    }
}

Autoencoder::InputNormalization parseSaeLensNormalization(const CheckpointImport& checkpoint) {
    const std::string key = "normalize_activations";
    const bool isFlag = checkpoint.config.contains(key) && checkpoint.config[key].is_boolean();
    const std::string name = !isFlag                              ? getTextSetting(checkpoint, key, "none")
                             : getSetting(checkpoint, key, false) ? "expected_average_only_in"
                                                                  : "none";
    const auto& names = Autoencoder::normalizationNames;
    if (const auto found = std::ranges::find(names, name); found != names.end())
        return Autoencoder::InputNormalization(found - names.begin());
    const bool needsStatistics = name == "expected_average_only_in" || name == "covariance_whitening";
    refuseSetting(checkpoint, key,
                  quote(name) + (needsStatistics ? " needs statistics that the checkpoint lacks; fold them into the "
                                                   "weights with SAELens, and save it again"
                                                 : " is not supported"));
}

void convertSaeLens(CheckpointImport& checkpoint) {
    Autoencoder& autoencoder = checkpoint.autoencoder;
    autoencoder.library = "SAELens";
    std::string& architecture = autoencoder.architecture = getTextSetting(checkpoint, "architecture", "standard");
    // Before version 6, TopK was an activation function of the standard architecture.
    const std::string activationKey =
        checkpoint.config.contains("activation_fn_str") ? "activation_fn_str" : "activation_fn";
    const std::string activation = getTextSetting(checkpoint, activationKey, "relu");
    if (activation == "topk" && architecture == "standard")
        architecture = "topk";
    if (!std::ranges::contains(std::array{"standard", "topk", "jumprelu", "gated"}, architecture))
        refuseSetting(checkpoint, "architecture",
                      quote(architecture) + " is not supported; expected standard, topk, jumprelu or gated");
    if (activation != "relu" && (activation != "topk" || architecture != "topk"))
        refuseSetting(checkpoint, activationKey,
                      quote(activation) + " is not supported with the architecture " + architecture);
    autoencoder.normalization = parseSaeLensNormalization(checkpoint);

    TensorLayout layout = makeSaeLensLayout();
    if (architecture == "gated") {
        layout.encoderBias = "b_mag";
        checkpoint.tensors.ignore("b_enc");
    }
    readWeights(checkpoint, layout, getSetting(checkpoint, "apply_b_dec_to_input", true));
    checkScalingFactors(checkpoint);
    if (architecture == "gated") {
        foldGates(checkpoint, "b_gate");
    } else if (architecture == "jumprelu") {
        const bool isLogarithmic = checkpoint.tensors.has("log_threshold");
        std::vector<float> thresholds = readLatentVector(checkpoint, isLogarithmic ? "log_threshold" : "threshold");
        for (float& threshold : thresholds)
            threshold = isLogarithmic ? std::exp(threshold) : threshold;
        setThresholds(checkpoint, thresholds);
    } else if (architecture == "topk") {
        autoencoder.selection = Autoencoder::Selection::TopK;
        autoencoder.k = getCountSetting(checkpoint, "activation_fn_kwargs/k", getCountSetting(checkpoint, "k"));
        if (getSetting(checkpoint, "rescale_acts_by_decoder_norm", false))
            foldDecoderNorms(checkpoint);
    }
}

void convertSparsify(CheckpointImport& checkpoint) {
    for (const auto& [key, variant] : {std::pair{"transcode", "transcoders"},
                                       {"skip_connection", "skip connections"},
                                       {"signed", "signed latents"}}) {
        if (getSetting(checkpoint, key, false))
            refuseSetting(checkpoint, key, std::string(variant) + " are not supported");
    }
    Autoencoder& autoencoder = checkpoint.autoencoder;
    autoencoder.library = "sparsify";
    autoencoder.architecture = getTextSetting(checkpoint, "activation", "topk");
    if (autoencoder.architecture != "topk" && autoencoder.architecture != "groupmax")
        refuseSetting(checkpoint, "activation",
                      quote(autoencoder.architecture) + " is not supported; expected topk or groupmax");
    autoencoder.selection =
        autoencoder.architecture == "topk" ? Autoencoder::Selection::TopK : Autoencoder::Selection::GroupMax;
    autoencoder.k = getCountSetting(checkpoint, "k", 32);
    readWeights(checkpoint, {"encoder.weight", false, "encoder.bias", "W_dec", false, "b_dec"}, true);
}

void convertGemmaScope(CheckpointImport& checkpoint) {
    // Its transcoders have the same tensors. The first release tells them apart only by the repository's name.
    for (const std::filesystem::path& part : std::filesystem::absolute(checkpoint.files.weights).parent_path()) {
        const std::string& name = part.native();
        if ((name.contains("gemma-scope") && name.contains("transcoder")) || name == "transcoder" ||
            name == "transcoder_all")
            throw Error(checkpoint.files.weights.string(),
                        "it is in " + quote(name) + ", and transcoders are not supported");
    }
    if (const std::string input = getTextSetting(checkpoint, "hf_hook_point_in", "");
        getTextSetting(checkpoint, "hf_hook_point_out", input) != input)
        refuseSetting(checkpoint, "hf_hook_point_out", "it differs from the input, and transcoders are not supported");
    if (const std::string name = getTextSetting(checkpoint, "architecture", "jump_relu"); name != "jump_relu")
        refuseSetting(checkpoint, "architecture", quote(name) + " is not supported; expected jump_relu");
    checkpoint.autoencoder.library = "Gemma Scope";
    checkpoint.autoencoder.architecture = "jump_relu";
    TensorLayout layout = makeSaeLensLayout();
    if (checkpoint.tensors.has("w_enc")) {
        layout.encoder = "w_enc";
        layout.decoder = "w_dec";
    }
    readWeights(checkpoint, layout, false);
    checkScalingFactors(checkpoint);
    setThresholds(checkpoint, readLatentVector(checkpoint, "threshold"));
}

/// From the configuration, or else from a tensor name that only one class has.
std::string findDictionaryClass(const CheckpointImport& checkpoint) {
    if (std::string name = getTextSetting(checkpoint, "trainer/dict_class", ""); !name.empty())
        return name;
    for (const auto& [tensor, name] : {std::pair{"bias", "AutoEncoder"},
                                       {"gate_bias", "GatedAutoEncoder"},
                                       {"decoder.bias", "AutoEncoderNew"},
                                       {"group_sizes", "MatryoshkaBatchTopKSAE"}}) {
        if (checkpoint.tensors.has(tensor))
            return name;
    }
    throw Error(checkpoint.files.weights.string(),
                "its tensors do not determine how it encodes; put its config.json, with trainer.dict_class, beside it");
}

void convertDictionaryLearning(CheckpointImport& checkpoint) {
    TensorReader& tensors = checkpoint.tensors;
    if (tensors.has("ae.encoder.weight") || tensors.has("ae.W_enc"))
        throw Error(checkpoint.files.weights.string(),
                    "it is a backup of unfinished training, whose biases lack their scale; use the final ae.pt");
    Autoencoder& autoencoder = checkpoint.autoencoder;
    autoencoder.library = "dictionary_learning";
    const std::string& name = autoencoder.architecture = findDictionaryClass(checkpoint);
    const auto makeLayout = [](const char* encoderBias, const char* decoderBias) {
        return TensorLayout{"encoder.weight", false, encoderBias, "decoder.weight", true, decoderBias};
    };
    if (name == "AutoEncoder") {
        readWeights(checkpoint, makeLayout("encoder.bias", "bias"), true);
        foldDecoderNorms(checkpoint); // As its from_pretrained() does.
    } else if (name == "AutoEncoderNew") {
        readWeights(checkpoint, makeLayout("encoder.bias", "decoder.bias"), false);
    } else if (name == "GatedAutoEncoder") {
        readWeights(checkpoint, makeLayout("mag_bias", "decoder_bias"), true);
        foldGates(checkpoint, "gate_bias");
    } else if (name == "JumpReluAutoEncoder") {
        readWeights(checkpoint, makeSaeLensLayout(), false);
        setThresholds(checkpoint, readLatentVector(checkpoint, "threshold"));
    } else if (name == "AutoEncoderTopK") {
        readWeights(checkpoint, makeLayout("encoder.bias", "b_dec"), true);
        autoencoder.selection = Autoencoder::Selection::TopK;
        const float storedK = tensors.has("k") ? tensors.readScalar("k") : 0;
        autoencoder.k =
            getCountSetting(checkpoint, "trainer/k", storedK >= 1 && storedK < 1e9F ? std::size_t(storedK) : 0);
        if (tensors.has("k") && float(autoencoder.k) != storedK)
            refuseSetting(checkpoint, "trainer/k",
                          fmt::format("it is {}, but the weights have {}", autoencoder.k, storedK));
        tensors.ignore("threshold");
    } else if (name == "BatchTopKSAE" || name == "MatryoshkaBatchTopKSAE") {
        readWeights(checkpoint, name == "BatchTopKSAE" ? makeLayout("encoder.bias", "b_dec") : makeSaeLensLayout(),
                    true);
        setThresholds(checkpoint, std::vector(checkpoint.decoder.getRowCount(), tensors.readScalar("threshold")));
        tensors.ignore("k");
        tensors.ignore("group_sizes");
    } else {
        refuseSetting(checkpoint, "trainer/dict_class", quote(name) + " is not supported");
    }
}

} // namespace

void convertCheckpoint(CheckpointImport& checkpoint) {
    const nlohmann::json& config = checkpoint.config;
    const std::filesystem::path& weights = checkpoint.files.weights;
    const std::string& format = checkpoint.tensors.getFormat();
    if (config.contains("trainer") || format == "pytorch")
        convertDictionaryLearning(checkpoint);
    else if (config.contains("d_sae") || (config.contains("d_in") && checkpoint.tensors.has("W_enc")))
        convertSaeLens(checkpoint);
    else if (config.contains("d_in"))
        convertSparsify(checkpoint);
    else if (weights.stem() == "params" || config.contains("hf_hook_point_in"))
        convertGemmaScope(checkpoint);
    else
        throw Error(weights.string(),
                    "its tensors do not determine how it encodes; put its cfg.json, with d_in, beside it");
    checkpoint.tensors.checkAllUsed();
}

} // namespace sparselens
