#include "core/io/read_vectors.h"

#include "core/base/file_system.h"
#include "core/base/parameter_error.h"
#include "core/io/arrays/npy.h"
#include "core/io/autoencoders/checkpoint.h"
#include "core/io/formats/vector_format.h"
#include "core/io/limits.h"
#include "core/io/model_directory.h"
#include "core/io/sidecar_files.h"
#include "core/io/tables/arrow_table.h"
#include "core/io/vectors/matrix_rows.h"
#include "core/io/vectors/readers.h"

namespace sparselens {
namespace {

LoadedVectors readModelVectors(const std::filesystem::path& directory, ReadJob& job) {
    job.format = "model";
    job.ignoreLabels();
    ModelFiles files = readModelFiles(directory, job.task);
    Model& model = files.model;
    LoadedVectors loaded = job.finish(filterMatrixRows(std::move(files.rows), std::move(files.codes), job));
    if (loaded.vectors->getSparse()) {
        model.codes = loaded.vectors;
        loaded.model = std::make_shared<const Model>(std::move(model));
    }
    return loaded;
}

LabelledRows readAnyFormat(OpenedInput input, ReadJob& job) {
    for (const VectorFormat* format : listVectorFormats()) {
        if (std::optional<LabelledRows> rows = format->read ? format->read(input, job) : std::nullopt)
            return std::move(*rows);
    }
    return readTextVectors(std::move(input), job);
}

LoadedVectors readOrPreview(std::filesystem::path path, ReadOptions options, TablePreview* preview,
                            const TaskContext& task) {
    // A writer removes the matrix before it replaces the word list, so an unchanged matrix has its own words.
    const std::filesystem::path requestedPath = path;
    const std::optional<FileVersion> version = getFileVersion(requestedPath);
    if (std::error_code ignored;
        options.member.empty() && std::filesystem::is_directory(path, ignored) && isAutoencoderCheckpoint(path))
        throw Error(path.string(),
                    "it is a sparse autoencoder, which has no rows; encode vectors with it to get a MODEL");
    findSidecarFiles(path, options);
    ReadJob job(path, options, task);
    job.isPreview = preview != nullptr;
    job.tablePreview = preview;
    if (std::error_code ignored;
        isModelDirectory(path) || (std::filesystem::is_directory(path, ignored) && listShardFiles(path).empty()))
        return readModelVectors(path, job);

    std::string entry;
    try {
        OpenedInput input = openTableInput(path, options.member, task);
        job.name = input.stream.getName();
        job.detectedProperties = input.layers;
        entry = input.entry;
        LoadedVectors loaded = job.finish(readAnyFormat(std::move(input), job));
        if (getFileVersion(requestedPath) != version)
            throw Error(requestedPath.string(), "it was replaced while it was being read; read it again");
        for (const Member& member : job.alternatives)
            loaded.members.push_back({entry + member.name, member.description});
        return loaded;
    } catch (MemberSelectionError& choice) {
        choice.entry = entry;
        throw;
    } catch (const std::bad_alloc&) {
        throw ParameterError(Error(job.name, "it does not fit in memory"),
                             "read a part with `top`, `words` or `where`");
    }
}

} // namespace

LoadedVectors readVectors(const std::filesystem::path& path, const ReadOptions& options, const TaskContext& task) {
    return readOrPreview(path, options, nullptr, task);
}

std::size_t peekMinDimensions(const std::filesystem::path& path) {
    // A pipe can be read only once.
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
        return 1;
    OpenedInput input{InputStream::fromFile(path)};
    if (!input.stream.peek(npySignature.size()).starts_with(npySignature))
        return 1;
    const Shape shape = openArrays(input)->getArrays().front().shape;
    // The labels may still show that the matrix is transposed.
    return shape.size() == 2 ? std::clamp<std::size_t>(std::ranges::min(shape), 1, maxColumns) : 1;
}

LoadedVectors previewVectors(const std::filesystem::path& path, ReadOptions options, std::size_t rows,
                             TablePreview& table, const TaskContext& task) {
    options.top = std::min(rows, options.top.value_or(rows));
    options.words.clear();
    return readOrPreview(path, std::move(options), &table, task);
}

} // namespace sparselens
