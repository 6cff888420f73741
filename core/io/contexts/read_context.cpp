#include "core/base/text.h"
#include "core/io/contexts/parsers.h"
#include "core/io/tables/arrow_table.h"
#include "core/io/tables/fields.h"
#include "core/io/tables/json_table.h"
#include "core/io/tables/text_input.h"

#include <algorithm>

namespace sparselens {
namespace {

ContextFormat findFormatByExtension(std::filesystem::path path) {
    for (int layer = 0; layer < 2; ++layer, path = path.stem()) {
        const std::string extension = toLowerCase(path.extension().string());
        if (extension == ".cxt" || extension == ".ctx")
            return ContextFormat::Burmeister;
        if (extension == ".cex")
            return ContextFormat::ConExp;
        if (extension == ".dat" || extension == ".fimi")
            return ContextFormat::Fimi;
        if (extension == ".csv" || extension == ".tsv" || extension == ".xlsx")
            return ContextFormat::CrossTable;
    }
    return ContextFormat::Detect;
}

/// CrossTable stands for both kinds of table.
ContextFormat detectTextFormat(std::string_view text, ContextFormat named) {
    std::string_view head = text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()), 64 << 10);
    const auto consistsOf = [&](std::string_view bytes) { return head.find_first_not_of(bytes) == head.npos; };
    if (head.starts_with('<') && head.find("<ConceptualSystem") != head.npos)
        return ContextFormat::ConExp;
    if (consistsOf("0123456789 \t\r\n") && named != ContextFormat::CrossTable && named != ContextFormat::Burmeister) {
        // No FIMI line lists a number twice, so three single bits are a row of a matrix.
        Fields fields;
        const bool isBits = consistsOf("01 \t\r\n");
        takeRecord(head, Delimiter::Space, fields);
        const bool isMatrix =
            isBits && fields.size() > 2 && std::ranges::all_of(fields, [](auto field) { return field.size() == 1; });
        return isMatrix ? ContextFormat::CrossTable : ContextFormat::Fimi;
    }
    if (trimSpaces(takeLine(head)) == "B" && named != ContextFormat::CrossTable)
        return ContextFormat::Burmeister;
    return named == ContextFormat::Detect ? ContextFormat::CrossTable : named;
}

void warnOfRepeats(const Lexicon& names, const std::string& kind, std::vector<Warning>& warnings) {
    if (const auto name = names.findFirstDuplicate())
        warnings.push_back({"", "several " + kind + " have one name, such as " + quote(*name) + "; all are kept"});
}

} // namespace

void endContextRow(IndexLists& rows) {
    const auto start = rows.entries.begin() + std::ptrdiff_t(rows.offsets.back());
    if (std::adjacent_find(start, rows.entries.end(), std::greater_equal()) != rows.entries.end()) {
        std::sort(start, rows.entries.end());
        rows.entries.erase(std::unique(start, rows.entries.end()), rows.entries.end());
    }
    rows.endList();
}

bool hasContextExtension(const std::filesystem::path& path) {
    const ContextFormat format = findFormatByExtension(path);
    return format == ContextFormat::Burmeister || format == ContextFormat::ConExp;
}

LoadedContext readContext(const std::filesystem::path& path, const ContextOptions& options, const TaskContext& task) {
    OpenedInput input = openInput(path, options.member, task);
    if (const auto table = input.package ? nullptr : openArrowTable(input, task))
        return parseTableContext(readAllRows(*table), options);
    const bool isWorkbook = input.isWorkbook();
    const bool isJsonText = isJson(input);
    const std::string file = input.stream.getName();
    // toText() rejects input with an XML declaration.
    const bool isXml = !input.package && input.stream.peek(64).substr(0, 9).find("<?xml") != std::string_view::npos;
    const std::string text = (isXml ? std::move(input.stream) : toText(std::move(input), task)).readLines(task);
    if (text.find_first_not_of(" \t\r\n") == text.npos)
        throw Error(file, "it is empty");

    LoadedContext loaded{{}, options.format};
    if (loaded.format == ContextFormat::Detect) {
        loaded.format = isXml        ? ContextFormat::ConExp
                        : isWorkbook ? ContextFormat::CrossTable
                                     : detectTextFormat(text, findFormatByExtension(path));
    }
    if (auto context = isJsonText ? parseJsonContext(file, text) : std::nullopt)
        loaded.context = std::move(*context);
    else if (OpenedInput json{InputStream::fromMemoryView(file, text, nullptr)}; isJsonText)
        loaded = parseTableContext(readAllRows(*openJsonTable(json, task)), options);
    else if (loaded.format == ContextFormat::Burmeister)
        loaded.context = parseBurmeister(file, text, task);
    else if (loaded.format == ContextFormat::ConExp)
        loaded.context = parseConExp(file, text, loaded.warnings);
    else if (loaded.format == ContextFormat::Fimi)
        loaded.context = parseFimi(file, text, loaded.warnings, task);
    else
        loaded = parseTableContext(
            parseTable(file, text, {{}, isWorkbook ? Delimiter::Comma : options.delimiter}, task), options);
    warnOfRepeats(loaded.context.objects, "objects", loaded.warnings);
    warnOfRepeats(loaded.context.attributes, "attributes", loaded.warnings);
    return loaded;
}

} // namespace sparselens
