#include "core/steps/load/load_step.h"

#include "core/base/text.h"
#include "core/io/hash.h"
#include "core/io/read_vectors.h"
#include "core/io/sidecar_files.h"
#include "core/schema/command_line.h"
#include "core/steps/attach/attach_step.h"
#include "core/steps/common/model_inputs.h"
#include "core/steps/common/vector_results.h"

namespace sparselens {
namespace {

void describeLoad(ParameterList& list, LoadSettings& settings) {
    list.add("path", settings.path, "A file of vectors, or a MODEL").setOptionNames("VECTORS").setRequired();
    describeReadOptions(list, settings.options);
    list.add("label_metadata", settings.options.labelMetadata, {}).isInternal = true;
    list.add("disk_above", settings.options.diskAbove, {}).isInternal = true;
    list.add("hash_files", settings.hashFiles, {}).isInternal = true;
}

Json serializeLoad(const LoadSettings& settings) {
    LoadSettings complete = settings;
    findSidecarFiles(complete.path, complete.options);
    return writeArguments(describeLoad, complete);
}

Result runLoad(const LoadSettings& settings, std::span<const Input> /*inputs*/, const TaskContext& task) {
    LoadedVectors loaded = readVectors(settings.path, settings.options, task);
    Result result =
        loaded.model ? makeModelResult(*loaded.model, {}) : Result{loaded.vectors, nullptr, Json::object(), {}};
    result.warnings = std::move(loaded.warnings);
    result.report.update({{"words", loaded.vectors->getRowCount()},
                          {"dimensions", loaded.vectors->getDimensionCount()},
                          {"format", loaded.format},
                          {"detected", loaded.detectedProperties},
                          {"sparse", loaded.vectors->getSparse() != nullptr}});
    reportMetadataColumns(result);
    if (settings.hashFiles) {
        for (const std::filesystem::path& file : loadKind.listFiles(writeArguments(describeLoad, settings)))
            result.report["files"].push_back(
                {{"path", sanitizeUtf8(file.string())}, {"hash", computeFileHash(file, task)}});
    }
    return result;
}

CommandLine buildLoadCommand(const Json& settings, std::span<const std::string> /*inputs*/, const std::string& output) {
    CommandLine command{"convert", parseLoadSettings(settings).path, output};
    appendOptions(command, loadKind, settings);
    return command;
}

} // namespace

void describeReadOptions(ParameterList& list, ReadOptions& options) {
    list.add("labels", options.labels, "Names the rows of a bare matrix");
    list.add("top", options.top, "Keep the first N rows").setRange(1).setUnit("N");
    list.add("words", options.words, "Keep the words listed here");
    list.add("where", options.where, "Keep the rows with this value in a column; or use !=, <, <=, > or >=")
        .setUnit("COLUMN=VALUE");
    describeAttachedTable(list, options.metadata, options.metadataKey);
    list.add("member", options.member, "The archive entry, sheet or array to read").setUnit("NAME");
    list.add("verify", options.verify,
             "Whether a compressed file is read to its checksum when only its first rows are kept")
        .setDefaultText("yes");
    list.setOptionGroup("labels", "Reading vectors (give each once, or once for each input)");

    list.add("label_member", options.labelMember, "The array or archive entry that names the rows").setUnit("NAME");
    list.add("label_column", options.labelColumn, "The column of words in the table of labels").setUnit("NAME");
    list.add("text_column", options.textColumn, "The column that labels the rows, by heading or number")
        .setUnit("NAME");
    list.add("vector_column", options.vectorColumn,
             "The column of vectors, the prefix of numbered columns, or FIRST:LAST")
        .setUnit("NAME");
    list.add("image_column", options.imageColumn, "The column of pictures, as paths or bytes").setUnit("NAME");
    list.add("encoding", options.encoding, "How a file without a signature is written", encodingNames);
    list.add("delimiter", options.delimiter, "What separates fields", delimiterNames);
    list.add("decimal_mark", options.decimalMark, "The decimal mark; the other one may separate thousands",
             decimalMarkNames);
    list.add("skip_lines", options.skipLines, "Lines to skip at the start").setUnit("N");
    list.add("header", options.header, "Whether the first line is a header");
    list.add("word_column", options.wordColumn, "Whether rows of text hold their words");
    list.add("transpose", options.transpose, "Whether each column, and not each row, is a vector");
    list.add("width", options.dimensions, "Values in a row of raw float32").setUnit("N");
    list.add("repeats", options.repeats, "Which rows of a repeated word to keep", repeatsNames);
    list.add("storage", options.storage, "Whether these are dense vectors or sparse codes", storageNames);
    list.setOptionGroup("label_member", "Correcting what is detected");
}

const StepDescriptor loadKind =
    defineStep<LoadSettings>({.name = "load",
                              .version = 3,
                              .title = "Read from a file",
                              .summary = "Read vectors or a MODEL",
                              .output = StepOutput::Vectors,
                              .buildCustomCommand = buildLoadCommand},
                             {.describe = describeLoad, .run = runLoad, .serialize = serializeLoad});

Step loadStep(const LoadSettings& settings) {
    return {std::string(loadKind.name), serializeLoad(settings)};
}

LoadSettings parseLoadSettings(const Json& stored) {
    return readArguments(describeLoad, stored);
}

} // namespace sparselens
