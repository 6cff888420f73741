#include "core/io/formats/row_writer.h"
#include "core/io/formats/vector_format.h"
#include "core/io/limits.h"
#include "core/io/tables/fields.h"
#include "core/io/tables/number.h"
#include "core/io/vectors/readers.h"
#include "core/io/vectors/row_collector.h"

#include <algorithm>
#include <fmt/format.h>

namespace sparselens {
namespace {

/// The counts of a first line like "400000 100".
std::optional<std::pair<std::size_t, std::size_t>> parseWord2VecHeader(std::string_view line) {
    Fields fields;
    takeRecord(line, Delimiter::Space, fields);
    if (fields.size() != 2 || !parseCount(fields[0]) || !parseCount(fields[1]))
        return std::nullopt;
    return std::pair(*parseCount(fields[0]), *parseCount(fields[1]));
}

bool isWord2VecBinary(InputStream& input) {
    std::string_view head = input.peek(64 << 10);
    const auto header = parseWord2VecHeader(takeLine(head));
    if (!header || header->second > maxColumns || head.find(' ') == head.npos)
        return false;
    Fields fields;
    for (std::string_view rest = head; fields.empty() && !rest.empty();)
        takeRecord(rest, Delimiter::Space, fields);
    if (fields.size() > header->second && isNumber(fields.back()))
        return false;

    const std::string_view values = head.substr(head.find(' ') + 1);
    const auto isControl = [](unsigned char byte) { return byte < ' ' && !isBlank(char(byte)) && byte != '\n'; };
    const auto isHigh = [](unsigned char byte) { return byte > '~'; };
    return std::ranges::any_of(values.substr(0, 4096), isControl) ||
           (fields.size() > 1 && std::none_of(fields.begin() + 1, fields.end(), isNumber) &&
            std::ranges::any_of(values.substr(0, 4 * header->second), isHigh));
}

LabelledRows readWord2VecBinary(InputStream& input, ReadJob& job) {
    job.format = "word2vec-binary";
    job.ignoreLabels();
    const auto header = parseWord2VecHeader(input.takeUntil('\n', 256).value_or(""));
    if (!header)
        throw Error(job.name, "line 1", "word2vec binary starts with the numbers of words and of dimensions");
    const auto [declaredCount, width] = *header;
    job.checkShape(declaredCount, width);

    std::vector<float> values(width);
    const std::span bytes(reinterpret_cast<char*>(values.data()), width * sizeof(float));
    RowCollector collector(
        job, "row", width,
        std::min<std::uint64_t>(declaredCount, input.getRemainingBytes().value_or(0) / bytes.size()));
    std::size_t rows = 0;
    try {
        for (; rows < job.getRowLimit(); ++rows) {
            // The original program ends each vector with a newline, and gensim does not.
            while (input.peek(1) == "\n")
                input.skip(1);
            if (input.peek(1).empty() && !input.skip(1))
                break;
            const auto word = input.takeUntil(' ', maxWordBytes);
            if (!word || !input.fill(bytes))
                throw Error(job.name, formatLocation("row", rows + 1, word.value_or("")),
                            "the file ends inside this row");
            if (word->find_first_of(std::string_view("\0\n", 2)) != word->npos)
                throw Error(job.name, formatLocation("row", rows + 1),
                            "this is no word; the header's width must be wrong");
            if (const auto column = findFirstNonFinite(values))
                throw Error(job.name, formatLocation("row", rows + 1, *word),
                            formatNonFiniteError(*column, values[*column]));
            collector.add(rows + 1, *word, values);
            if (rows % 1024 == 0)
                job.task.report("Reading", input.getFraction());
        }
    } catch (const CorruptStreamError& damage) {
        throw CorruptStreamError(job.name, formatLocation("row", rows + 1), damage);
    }
    if (rows < job.getRowLimit())
        warnRowCountMismatch(job, declaredCount, rows);
    return collector.finish();
}

std::optional<LabelledRows> tryReadWord2VecBinary(OpenedInput& input, ReadJob& job) {
    const Encoding encoding = job.options.encoding;
    if (input.package ||
        (encoding == Encoding::Detect ? !isWord2VecBinary(input.stream) : encoding != Encoding::Word2VecBinary))
        return std::nullopt;
    return readVerified(input.stream, job, [&] { return readWord2VecBinary(input.stream, job); });
}

void writeWord2VecBinary(const WriteJob& job) {
    job.file.write(fmt::format("{} {}\n", job.vectors.getRowCount(), job.vectors.getDimensionCount()));
    writeRows(job, [&](std::size_t row, std::span<const float> values, std::string& out) {
        out.append(job.words[row]).append(" ").append(getBytes(values)) += '\n';
    });
}

} // namespace

extern const VectorFormat word2VecBinaryFormat{.name = "word2vec-binary",
                                               .read = tryReadWord2VecBinary,
                                               .write = writeWord2VecBinary,
                                               .extension = ".bin",
                                               .title = "word2vec binary",
                                               .spaceSupport = SpaceSupport::None};

} // namespace sparselens
