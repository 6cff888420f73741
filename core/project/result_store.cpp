#include "core/project/result_store.h"

#include "core/base/version.h"
#include "core/io/autoencoders/autoencoder_json.h"
#include "core/io/fit_options_json.h"
#include "core/io/hash.h"
#include "core/project/array_store.h"
#include "core/project/checked_json.h"
#include "core/project/embedded_files.h"
#include "core/project/metadata_store.h"

namespace sparselens {
namespace {

Json serializeView(const ModelView& view) {
    return {{"name", view.name},
            {"input_hash", view.inputHash},
            {"width", view.width},
            {"weight", view.weight},
            {"normalization", getName(view.normalizer.kind)}};
}

ModelView parseView(const Json& view) {
    return {view.at("name"), view.at("input_hash"), view.at("width"), view.at("weight"),
            Normalizer{parseNormalization(view.at("normalization").get<std::string>()), {}}};
}

Json writeStoredModel(ArrayStore& arrays, const Model& model) {
    std::vector<double> numbers{model.getLambda(), model.objective};
    for (const TracePoint& point : model.trace)
        numbers.insert(numbers.end(), {point.passes, point.objective, point.sparsity, point.lambda});
    Json means = Json::array();
    for (const ModelView& view : model.views)
        means.push_back(view.normalizer.mean);
    Json layout = serializeFitRecord(model);
    layout["dictionary"] = arrays.write("dictionary", model.dictionary);
    layout["numbers"] = arrays.write("numbers", numbers);
    layout["means"] = means;
    if (const Autoencoder* autoencoder = model.getAutoencoder()) {
        layout["autoencoder"] = serializeAutoencoder(*autoencoder);
        layout["encoder"] = arrays.write("encoder", autoencoder->encoder);
    }
    return layout;
}

ModelPtr readStoredModel(ArrayStore& arrays, const Json& layout, EmbeddingPtr codes, std::vector<ModelView> views,
                         const Json& stepSettings) {
    auto model = std::make_shared<Model>();
    model->codes = std::move(codes);
    model->dictionary = std::get<Matrix>(arrays.read("dictionary", layout.at("dictionary")));
    model->views = std::move(views);
    for (std::size_t view = 0; view < model->views.size(); ++view)
        layout.at("means").at(view).get_to(model->views[view].normalizer.mean);

    const auto numbers = std::get<std::vector<double>>(arrays.read("numbers", layout.at("numbers")));
    model->objective = numbers.at(1);
    restoreFitRecord(*model, numbers.at(0), layout, stepSettings);
    if (layout.contains("autoencoder"))
        restoreAutoencoder(*model, layout["autoencoder"],
                           std::get<Matrix>(arrays.read("encoder", layout.at("encoder"))), "the stored model");
    for (std::size_t at = 2; at + 4 <= numbers.size(); at += 4)
        model->trace.push_back({numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]});
    return model;
}

EmbeddingPtr readStoredVectors(ArrayStore& arrays, const Json& layout) {
    RowInfo rows = readStoredRows(arrays, layout);
    Array values = arrays.read("values", layout.at("values"));
    if (auto* dense = std::get_if<Matrix>(&values))
        return std::make_shared<const Embedding>(std::move(rows), std::move(*dense));
    return std::make_shared<const Embedding>(std::move(rows), std::get<SparseMatrix>(std::move(values)));
}

Json selectLayout(Database& database, const std::string& key) {
    SQLite::Statement row = database.query("SELECT layout FROM result WHERE key = ?", key);
    row.executeStep();
    std::optional<Json> layout =
        parseChecked(row.getColumn(0).getString(), ArrayStore(database, key).formatChunkList());
    if (!layout)
        throw Error(database.getFile().string(),
                    "the project is damaged: the layout of a result's arrays fails its checksum");
    return std::move(*layout);
}

} // namespace

void insertMetadata(Database& database, const std::string& key, const Result& result, double seconds) {
    Json metadata{{"seconds", seconds},
                  {"release", getVersion()},
                  {"report", result.report},
                  {"views", Json::array()},
                  {"warnings", Json::array()}};
    if (const EmbeddingPtr& vectors = result.vectors) {
        metadata.update({{"words", vectors->getRowCount()},
                         {"dimensions", vectors->getDimensionCount()},
                         {"sparse", vectors->getSparse() != nullptr},
                         {"content_hash", computeHash(*vectors)}});
    }
    if (result.model) {
        for (const ModelView& view : result.model->views)
            metadata["views"].push_back(serializeView(view));
    }
    for (const Warning& warning : result.warnings)
        metadata["warnings"].push_back({{"place", warning.location}, {"text", warning.text}});
    // An intact result is kept. Another window may have stored it meanwhile.
    if (selectMetadata(database, key))
        return;
    database.execute("DELETE FROM piece WHERE result = ?", key);
    database.execute("INSERT INTO result VALUES (?, ?, '{}', 0) ON CONFLICT DO UPDATE SET outline = excluded.outline, "
                     "layout = '{}', embedded = 0",
                     key, serializeChecked(metadata, key));
}

void embedResult(Database& database, const std::string& key, const Result& result) {
    ArrayStore arrays(database, key);
    Json layout;
    if (const EmbeddingPtr& vectors = result.vectors) {
        writeStoredRows(arrays, *vectors->getRowInfo(), layout);
        if (vectors->getDiskRows())
            throw Error("vectors that stay on disk cannot be copied into a project; to give them metadata, import them "
                        "with that option");
        layout["values"] = vectors->getDense() ? arrays.write("values", *vectors->getDense())
                                               : arrays.write("values", *vectors->getSparse());
    }
    if (result.model)
        layout["model"] = writeStoredModel(arrays, *result.model);
    layout["arrays"] = Json::object();
    for (const auto& entry : result.arrays) {
        layout["arrays"][entry.first] =
            std::visit([&](const auto& array) { return arrays.write("arrays/" + entry.first, array); }, entry.second);
    }
    database.execute("UPDATE result SET layout = ?, embedded = 1 WHERE key = ?",
                     serializeChecked(layout, arrays.formatChunkList()), key);
}

std::optional<ResultMetadata> selectMetadata(Database& database, const std::string& key) {
    SQLite::Statement row = database.query("SELECT outline, embedded FROM result WHERE key = ?", key);
    if (!row.executeStep())
        return std::nullopt;
    std::optional<Json> checked = parseChecked(row.getColumn(0).getString(), key);
    if (!checked)
        return std::nullopt;
    Json& stored = *checked;
    ResultMetadata metadata;
    metadata.key = key;
    metadata.words = stored.value("words", std::size_t{0});
    metadata.dimensions = stored.value("dimensions", std::size_t{0});
    metadata.sparse = stored.value("sparse", false);
    metadata.contentHash = stored.value("content_hash", "");
    metadata.embedded = row.getColumn(1).getInt() != 0;
    metadata.seconds = stored.at("seconds");
    metadata.release = stored.at("release");
    metadata.report = std::move(stored.at("report"));
    for (const Json& view : stored.at("views"))
        metadata.views.push_back(parseView(view));
    for (const Json& warning : stored.at("warnings"))
        metadata.warnings.push_back({warning.at("place"), warning.at("text")});
    return metadata;
}

Result selectResult(Database& database, const std::string& key, const Json& stepSettings) {
    ResultMetadata metadata = selectMetadata(database, key).value();
    const Json layout = selectLayout(database, key);
    ArrayStore arrays(database, key);
    Result result{nullptr, nullptr, std::move(metadata.report), std::move(metadata.warnings)};
    if (layout.contains("values"))
        result.vectors = readStoredVectors(arrays, layout);
    if (layout.contains("model"))
        result.model =
            readStoredModel(arrays, layout["model"], result.vectors, std::move(metadata.views), stepSettings);
    for (const auto& entry : layout.at("arrays").items())
        result.arrays.emplace(entry.key(), arrays.read("arrays/" + entry.key(), entry.value()));
    return result;
}

void deleteUnusedResults(Database& database) {
    database.execute(
        "DELETE FROM result WHERE key NOT IN (SELECT result FROM item WHERE result IS NOT NULL) AND key != ?",
        embeddedFilesKey);
    database.execute("DELETE FROM chunk WHERE hash NOT IN (SELECT chunk FROM piece)");
}

} // namespace sparselens
