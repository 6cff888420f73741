#include "core/io/arrays/mat_writer.h"

#include "core/base/text.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <array>

// matio does not detect a full disk, and requires a copy of all data; the few elements needed are written directly.

namespace sparselens {
namespace {

enum MatType : std::uint32_t {
    MiInt8 = 1,
    MiInt32 = 5,
    MiUint32 = 6,
    MiSingle = 7,
    MiDouble = 9,
    MiMatrix = 14,
    MiUtf8 = 16
};
enum MatClass : std::uint32_t { MxCell = 1, MxChar = 4, MxSparse = 5, MxSingle = 7 };

std::string packUint32Pair(std::size_t first, std::size_t second) {
    const std::array words{std::uint32_t(first), std::uint32_t(second)};
    return std::string(getBytes(std::span<const std::uint32_t>(words)));
}

std::string makePaddingAfter(std::size_t bytes) {
    std::string zeros(-bytes % 8, 0);
    return zeros;
}

std::string makeMatElement(MatType type, std::string_view bytes) {
    return packUint32Pair(type, bytes.size()).append(bytes) + makePaddingAfter(bytes.size());
}

/// The header of an array whose contents take `bytes`.
std::string makeMatArrayStart(MatClass kind, std::size_t rows, std::size_t columns, std::string_view name,
                              std::size_t bytes, std::size_t nonZeros = 0) {
    const std::string head = makeMatElement(MiUint32, packUint32Pair(kind, nonZeros)) +
                             makeMatElement(MiInt32, packUint32Pair(rows, columns)) + makeMatElement(MiInt8, name);
    return packUint32Pair(MiMatrix, head.size() + bytes) + head;
}

void writeMatDense(OutputFile& file, const Matrix& matrix, const TaskContext& task) {
    const std::size_t bytes = matrix.getValues().size_bytes();
    file.write(makeMatArrayStart(MxSingle, matrix.getRowCount(), matrix.getColumnCount(), "vectors",
                                 8 + bytes + makePaddingAfter(bytes).size()));
    file.write(packUint32Pair(MiSingle, bytes));
    Matrix columns(std::min<std::size_t>(16, matrix.getColumnCount()), matrix.getRowCount());
    for (std::size_t first = 0; first < matrix.getColumnCount(); first += columns.getRowCount()) {
        task.report("Writing", double(first) / double(matrix.getColumnCount()));
        const std::size_t count = std::min(columns.getRowCount(), matrix.getColumnCount() - first);
        for (std::size_t i = 0; i < matrix.getRowCount(); ++i) {
            for (std::size_t j = 0; j < count; ++j)
                columns(j, i) = matrix(i, first + j);
        }
        file.write(getBytes(columns.getValues().first(count * matrix.getRowCount())));
    }
    file.write(makePaddingAfter(bytes));
}

void writeMatSparse(OutputFile& file, const SparseMatrix& matrix) {
    const SparseMatrix byColumn = matrix.getTranspose();
    const std::vector<std::int32_t> offsets(byColumn.offsets.begin(), byColumn.offsets.end());
    const std::vector<double> values(byColumn.values.begin(), byColumn.values.end());
    const std::string contents = makeMatElement(MiInt32, getBytes(std::span(byColumn.columns))) +
                                 makeMatElement(MiInt32, getBytes(std::span(offsets))) +
                                 makeMatElement(MiDouble, getBytes(std::span(values)));
    file.write(makeMatArrayStart(MxSparse, matrix.getRowCount(), matrix.width, "vectors", contents.size(),
                                 std::max<std::size_t>(values.size(), 1)));
    file.write(contents);
}

} // namespace

std::vector<Warning> writeMat(OutputFile& file, const Embedding& vectors, const TaskContext& task) {
    const std::size_t bytes =
        vectors.getDense() ? vectors.getDense()->getValues().size_bytes() : 12 * vectors.getSparse()->values.size();
    if (bytes > INT32_MAX - (8 << 20))
        throw Error(file.getPath().string(), "a MATLAB version 5 file cannot hold a variable of over 2 GB; use .npy");
    std::string header = "MATLAB 5.0 MAT-file, written by Sparselens";
    header.resize(116, ' ');
    file.write(header + std::string(9, 0) + "\1IM");
    if (vectors.getDense())
        writeMatDense(file, *vectors.getDense(), task);
    else
        writeMatSparse(file, *vectors.getSparse());

    std::string cells;
    std::size_t repaired = 0;
    for (std::size_t row = 0; row < vectors.getRowCount(); ++row) {
        const std::string word = sanitizeUtf8(vectors.words()[row]);
        repaired += word != vectors.words()[row];
        const std::string text = makeMatElement(MiUtf8, word);
        cells += makeMatArrayStart(MxChar, 1, icu::UnicodeString::fromUTF8(word).countChar32(), "", text.size()) + text;
    }
    file.write(makeMatArrayStart(MxCell, vectors.getRowCount(), 1, "words", cells.size()));
    file.write(cells);
    if (repaired == 0)
        return {};
    return {{{},
             "MATLAB holds only Unicode text, so bytes that are not UTF-8 were replaced in " +
                 formatCount(repaired, "word")}};
}

} // namespace sparselens
