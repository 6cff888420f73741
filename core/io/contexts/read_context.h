#pragma once

#include "core/base/error.h"
#include "core/base/task_context.h"
#include "core/data/formal_context.h"
#include "core/io/read_options.h"

namespace sparselens {

enum class ContextFormat { Detect, Burmeister, ConExp, Fimi, CrossTable, Pairs };
inline constexpr std::array<std::string_view, 6> contextFormatNames{"auto", "cxt", "cex", "fimi", "table", "pairs"};

struct ContextOptions {
    ContextFormat format = ContextFormat::Detect;
    std::string member = {}; ///< An archive's entry or a workbook's sheet.
    Delimiter delimiter = Delimiter::Detect;
    std::optional<bool> header = {}; ///< Whether a table or a list of pairs starts with headings.
    // Columns of a list of pairs, by heading or number from 1.
    std::string objectColumn = {};
    std::string attributeColumn = {};
    std::string valueColumn = {};
};

struct LoadedContext {
    FormalContext context;
    ContextFormat format = ContextFormat::Detect;
    std::vector<Warning> warnings = {};
    std::vector<std::string> detectedProperties = {}; ///< The roles of the columns, if there was a choice.
};

/// Reads a context in any format of docs/lattices.md, possibly compressed. Throws Error, with the line.
LoadedContext readContext(const std::filesystem::path& path, const ContextOptions& options = {},
                          const TaskContext& task = {});

/// Burmeister's format. `file` is for messages.
FormalContext parseBurmeister(const std::string& file, std::string_view text, const TaskContext& task = {});

/// Whether the name has an extension specific to contexts, optionally followed by a compression extension.
bool hasContextExtension(const std::filesystem::path& path);

} // namespace sparselens
