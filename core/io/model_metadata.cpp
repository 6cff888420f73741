#include "core/io/model_metadata.h"

#include "core/io/bytes/input_stream.h"
#include "core/io/hash.h"
#include "core/io/metadata/metadata_lines.h"
#include "core/io/model_directory.h"

#include <nlohmann/json.hpp>

namespace sparselens {
namespace {

constexpr const char* metadataKey = "metadata";

/// Other line endings change nothing.
std::string computeLinesHash(const std::filesystem::path& file) {
    InputStream input = InputStream::fromFile(file);
    Hasher hasher;
    for (std::string block; !(block = input.take(1 << 20)).empty();) {
        if (block.contains('\r'))
            std::erase(block, '\r');
        hasher.add(block);
    }
    return hasher.getDigest();
}

} // namespace

void addMetadataFile(OutputSet& output, const RowInfo& rows, nlohmann::json& run) {
    if (!needsMetadataLines(rows))
        return output.remove(modelMetadataName);
    OutputFile& file = output.add(modelMetadataName);
    Hasher hasher;
    writeMetadataLines(rows, [&](std::string_view text) {
        file.write(text);
        hasher.add(text);
    });
    run[metadataKey] = {{"checksum", hasher.getDigest()}, {"columns", nlohmann::json::array()}};
    for (const MetadataColumn& column : rows.columns)
        run[metadataKey]["columns"].push_back(
            {{"name", column.getName()}, {"type", columnTypeNames[std::size_t(column.getType())]}});
}

RowInfo readMetadataFile(const std::filesystem::path& directory, const nlohmann::json& run, Lexicon words,
                         const TaskContext& task) {
    if (!run.contains(metadataKey))
        return {std::move(words)};
    const std::filesystem::path file = directory / modelMetadataName;
    if (run.contains("checksums") && computeLinesHash(file) != run[metadataKey].at("checksum").get<std::string>())
        throw Error(file.string(), "it does not match its checksum in run.json, so the model is damaged. If you edited "
                                   "the file on purpose, delete the entry \"checksums\" from run.json");
    std::vector<ColumnType> types;
    for (const nlohmann::json& column : run[metadataKey].at("columns"))
        types.push_back(parseMetadataType(column.at("type").get<std::string>()));
    return readMetadataLines(file, words, std::move(types), task);
}

} // namespace sparselens
