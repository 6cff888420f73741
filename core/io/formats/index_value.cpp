#include "core/io/arrays/formats.h"
#include "core/io/formats/vector_format.h"
#include "core/io/limits.h"
#include "core/io/tables/fields.h"
#include "core/io/tables/number.h"
#include "core/io/tables/text_input.h"
#include "core/io/vectors/matrix_rows.h"
#include "core/io/vectors/row_collector.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace sparselens {
namespace {

/// An entry like "3:0.25".
std::optional<std::pair<std::size_t, float>> parseEntry(std::string_view field) {
    const std::size_t colon = field.find(':');
    const auto index = colon == field.npos ? std::nullopt : parseCount(field.substr(0, colon));
    const auto value = index ? parseFloat(field.substr(colon + 1)) : std::nullopt;
    return value ? std::optional(std::pair(*index, *value)) : std::nullopt;
}

/// Whether the first rows that have more than a word have only entries after it.
bool startsWithEntries(std::string_view head) {
    Fields fields;
    std::size_t rowCount = 0;
    for (bool isFirst = true; head.contains('\n') && rowCount < 4; isFirst = false) {
        takeRecord(head, Delimiter::Space, fields);
        if (fields.size() < 2 || (isFirst && fields.size() == 2 && parseCount(fields[1])))
            continue;
        if (!std::all_of(fields.begin() + 1, fields.end(),
                         [](std::string_view field) { return parseEntry(field).has_value(); }))
            return false;
        ++rowCount;
    }
    return rowCount > 0;
}

std::optional<LabelledRows> tryReadIndexValue(OpenedInput& input, ReadJob& job) {
    if (input.package || !startsWithEntries(input.stream.peek(1 << 16)))
        return std::nullopt;
    job.format = "index-value";
    job.ignoreLabels();
    const std::string text = toText(std::move(input), job.task).readLines(job.task);
    Lexicon words;
    std::vector<std::uint32_t> rows;
    std::vector<std::uint32_t> columns;
    std::vector<float> values;
    std::optional<std::pair<std::size_t, std::size_t>> declared;
    Fields fields;
    std::size_t line = 0;
    for (std::string_view rest = text; !rest.empty();) {
        job.task.throwIfCancelled();
        line += takeRecord(rest, Delimiter::Space, fields);
        if (fields.empty())
            continue;
        if (words.size() == 0 && fields.size() == 2 && parseCount(fields[0]) && parseCount(fields[1])) {
            declared = {*parseCount(fields[0]), *parseCount(fields[1])};
            continue;
        }
        for (const std::string_view field : std::span(fields).subspan(1)) {
            const auto entry = parseEntry(field);
            if (!entry || !std::isfinite(entry->second) || entry->first > (declared ? declared->second : maxColumns))
                throw Error(job.name, formatLocation("line", line, fields[0]),
                            quote(field) + " is not an index within the width, a colon and a finite value");
            rows.push_back(std::uint32_t(words.size()));
            columns.push_back(std::uint32_t(entry->first));
            values.push_back(entry->second);
        }
        words.append(fields[0]);
    }
    const auto [minIndex, maxIndex] =
        columns.empty() ? std::ranges::min_max_result<std::uint32_t>() : std::ranges::minmax(columns);
    const std::size_t width = declared ? declared->second : maxIndex + 1;
    if (maxIndex == width && minIndex > 0) {
        job.detectedProperties.emplace_back("indices from 1");
        std::ranges::for_each(columns, [](std::uint32_t& column) { --column; });
    }
    if (declared)
        warnRowCountMismatch(job, declared->first, words.size());
    SparseMatrix matrix = buildSparseFromEntries(job.name, {words.size(), width}, rows, columns, values);
    return filterMatrixRows({std::move(words)}, std::move(matrix), job);
}

} // namespace

/// Sparse text: a word and its entries, like "dog 0:0.35 4:0.91", on each line.
extern const VectorFormat indexValueFormat{.name = "index-value", .read = tryReadIndexValue};

} // namespace sparselens
