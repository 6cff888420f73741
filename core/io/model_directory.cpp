#include "core/io/model_directory.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/io/arrays/array_file.h"
#include "core/io/arrays/npy.h"
#include "core/io/autoencoders/autoencoder_json.h"
#include "core/io/bytes/staging_directory.h"
#include "core/io/fit_options_json.h"
#include "core/io/hash.h"
#include "core/io/limits.h"
#include "core/io/model_checksums.h"
#include "core/io/model_metadata.h"
#include "core/io/vectors/read_job.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fmt/format.h>

namespace sparselens {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// Only a model with an autoencoder is written as version 2, so that earlier releases open the others.
constexpr int modelFormatVersion = 2;
constexpr const char* encoderFileName = "encoder.npy";

json runJson(const Model& model, const json& settings) {
    json views = json::array();
    for (const ModelView& view : model.views) {
        views.push_back({{"name", sanitizeUtf8(view.name)},
                         {"input_hash", view.inputHash},
                         {"width", view.width},
                         {"weight", view.weight},
                         {"normalize", getName(view.normalizer.kind)},
                         {"mean", view.normalizer.mean}});
    }
    json trace = json::array();
    for (const TracePoint& point : model.trace) {
        trace.push_back({{"passes", point.passes},
                         {"objective", point.objective},
                         {"sparsity", point.sparsity},
                         {"lambda", point.lambda}});
    }
    json run{{"format_version", model.getAutoencoder() ? modelFormatVersion : 1},
             {"program", "sparselens " + std::string(getVersion())},
             {"settings", settings},
             {"words", model.codes->getRowCount()},
             {"dimensions", model.codes->getDimensionCount()},
             {"lambda", model.getLambda()},
             {"objective", model.objective},
             {"sparsity", model.codes->getSparse()->computeSparsity()},
             {"views", std::move(views)},
             {"trace", std::move(trace)}};
    run.update(serializeFitRecord(model));
    return run;
}

/// Converts exceptions from `parse` on malformed JSON to an Error about `file`.
template <class Parse>
auto parseRunFile(const fs::path& file, Parse parse) {
    try {
        return parse();
    } catch (const json::exception& error) {
        throw Error(file.string(), std::string("it is damaged: ") + error.what());
    }
}

/// The library copies and prints values recursively.
bool exceedsDepth(const json& value, int maxDepth) {
    return value.is_structured() && (maxDepth == 0 || std::ranges::any_of(value, [&](const json& member) {
                                         return exceedsDepth(member, maxDepth - 1);
                                     }));
}

json readRunFile(const fs::path& file) {
    json run = json::parse(InputStream::fromFile(file).readLines());
    if (exceedsDepth(run, maxKeyDepth))
        throw Error(file.string(), fmt::format("its nesting exceeds the limit of {} levels", maxKeyDepth));
    if (run.at("format_version").get<int>() > modelFormatVersion)
        throw Error(file.string(), "it was written by a newer release of Sparselens");
    return run;
}

/// All of a model but its codes.
Model parseModel(const json& run, Matrix dictionary) {
    Model model;
    model.dictionary = std::move(dictionary);
    model.objective = run.at("objective");
    for (const json& view : run.at("views")) {
        const Normalizer normalizer{parseNormalization(view.at("normalize").get<std::string>()), view.at("mean")};
        model.views.push_back(
            {view.at("name"), view.at("input_hash"), view.at("width"), view.at("weight"), normalizer});
    }
    for (const json& point : run.at("trace"))
        model.trace.push_back({point.at("passes"), point.at("objective"), point.at("sparsity"), point.at("lambda")});
    restoreFitRecord(model, run.at("lambda"), run, run.value("settings", json::object()));
    return model;
}

std::unique_ptr<ArrayFile> openModelArray(const fs::path& file, const TaskContext& task) {
    auto arrays = openArrays(file, task);
    if (!arrays)
        throw Error(file.string(), "it is damaged: it is not a NumPy file");
    return arrays;
}

Matrix readDictionary(const fs::path& file, const TaskContext& task) {
    const NumericArray stored = openModelArray(file, task)->readNumbers("");
    if (stored.shape.size() != 2)
        throw Error(file.string(), "it should be a matrix, but is " + formatShape(stored.shape));
    Matrix dictionary(stored.shape[0], stored.shape[1]);
    std::ranges::copy(stored.values, dictionary.data());
    return dictionary;
}

void addEncoderFile(OutputSet& output, const Model& model, json& run) {
    const Autoencoder* autoencoder = model.getAutoencoder();
    if (!autoencoder)
        return output.remove(encoderFileName);
    writeNpy(output.add(encoderFileName), autoencoder->encoder);
    run["autoencoder"] = serializeAutoencoder(*autoencoder);
    run["autoencoder"]["checksum"] = computeHash(getBytes(autoencoder->encoder.getValues()));
}

void readEncoderFile(const fs::path& directory, const json& run, Model& model, const TaskContext& task) {
    if (!run.contains("autoencoder"))
        return;
    const fs::path file = directory / encoderFileName;
    Matrix encoder = readDictionary(file, task);
    if (run.contains("checksums") &&
        run["autoencoder"].at("checksum") != computeHash(getBytes(std::as_const(encoder).getValues())))
        throw Error(file.string(), "it does not match its checksum in run.json, so the model is damaged");
    restoreAutoencoder(model, run["autoencoder"], std::move(encoder), directory.string());
}

void checkConsistent(const fs::path& directory, const Model& model, const SparseMatrix& codes, const Lexicon& words) {
    const auto require = [&](bool condition, const std::string& cause) {
        if (!condition)
            throw Error(directory.string(), "the model is damaged: " + cause);
    };
    require(words.size() == codes.getRowCount(), "words.txt has " + formatCount(words.size(), "word") +
                                                     ", but codes.npz has " + formatCount(codes.getRowCount(), "row"));
    require(codes.width == model.dictionary.getRowCount(), "codes.npz has " + formatCount(codes.width, "dimension") +
                                                               ", but dictionary.npy has " +
                                                               formatCount(model.dictionary.getRowCount(), "row"));
    std::size_t width = 0;
    for (const ModelView& view : model.views) {
        const bool centres = view.normalizer.kind == Normalization::Columns;
        require(view.width <= model.dictionary.getColumnCount() &&
                    view.normalizer.mean.size() == (centres ? view.width : 0),
                "a view in run.json has the wrong width");
        width += view.width;
    }
    require(width == model.dictionary.getColumnCount(), "the views in run.json do not fit dictionary.npy");
    require(!findFirstNonFinite(codes.values) && !findFirstNonFinite(model.dictionary.getValues()),
            "a value is nan or inf");
}

} // namespace

bool isModelDirectory(const fs::path& directory) {
    std::error_code ignored;
    return std::ranges::all_of(modelFileNames,
                               [&](const char* name) { return fs::is_regular_file(directory / name, ignored); });
}

void checkModelDestination(const fs::path& directory) {

    std::error_code ignored;
    const auto isTemporary = [](const fs::path& entry) {
        return entry.filename().native().starts_with(temporaryPrefix);
    };
    // A commit that is in progress or was interrupted leaves its lock file, and only some of the model's files.
    const bool isIncomplete = fs::exists(directory / commitLockName, ignored);
    const bool isEmpty = fs::is_directory(directory, ignored) &&
                         std::all_of(fs::directory_iterator(directory, ignored), fs::directory_iterator(), isTemporary);
    if (fs::exists(directory, ignored) && !isModelDirectory(directory) && !isEmpty && !isIncomplete)
        throw Error(directory.string(), "it exists and is not a model, so it is not replaced; choose another name");
    const OutputSet trial(directory);
}

void writeModel(const fs::path& directory, const Model& model, const json& settings, const TaskContext& task) {
    checkModelDestination(directory);
    OutputSet output(directory);
    OutputFile& runFile = output.add("run.json");
    OutputFile& codesFile = output.add("codes.npz");
    forEachBlockInParallel(2, 1, [&](std::size_t part, std::size_t /*end*/) {
        if (part == 0)
            return writeSparseNpz(codesFile, *model.codes->getSparse());
        writeNpy(output.add("dictionary.npy"), model.dictionary);
        output.add("words.txt", toLines(model.codes->words()));
        json description = runJson(model, settings);
        addEncoderFile(output, model, description);
        addMetadataFile(output, *model.codes->getRowInfo(), description);
        // The checksum must be that of the text as it is read back, in which bytes that are not UTF-8 are replaced.
        json run = json::parse(description.dump(-1, ' ', false, json::error_handler_t::replace));
        addModelChecksums(run, model.dictionary, *model.codes->getSparse(), model.codes->words());
        runFile.write(run.dump(2) + '\n');
    });
    task.throwIfCancelled();
    output.commit();
}

ModelFiles readModelFiles(const fs::path& directory, const TaskContext& task) {
    if (!isModelDirectory(directory))
        throw Error(directory.string(),
                    "it is not a model: a directory with codes.npz, dictionary.npy, words.txt and run.json");
    task.report("Reading", std::nullopt);
    const fs::path runFile = directory / "run.json";
    const json run = parseRunFile(runFile, [&] { return readRunFile(runFile); });
    Model model =
        parseRunFile(runFile, [&] { return parseModel(run, readDictionary(directory / "dictionary.npy", task)); });
    SparseMatrix codes;
    Lexicon words;
    forEachBlockInParallel(2, 1, [&](std::size_t part, std::size_t /*end*/) {
        if (part == 0)
            codes = openModelArray(directory / "codes.npz", task)->readSparse("");
        else
            words = parseLineLexicon(InputStream::fromFile(directory / "words.txt").readAll());
    });
    checkConsistent(directory, model, codes, words);
    verifyModelChecksums(directory, run, model.dictionary, codes, words);
    parseRunFile(runFile, [&] { readEncoderFile(directory, run, model, task); });
    RowInfo rows = parseRunFile(runFile, [&] { return readMetadataFile(directory, run, std::move(words), task); });
    return {std::move(model), std::move(rows), std::move(codes)};
}

Model readModel(const fs::path& directory, const TaskContext& task) {
    ModelFiles files = readModelFiles(directory, task);
    files.model.codes = std::make_shared<const Embedding>(std::move(files.rows), std::move(files.codes));
    return std::move(files.model);
}

} // namespace sparselens
