#include "core/base/error.h"
#include "core/io/arrays/npy.h"
#include "core/io/bytes/zip_writer.h"

#include <fmt/format.h>

#include <array>

namespace sparselens {

std::string formatNpyHeader(std::string_view type, const Shape& shape) {
    std::string fields = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}", type,
                                     fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
    // The elements start at a multiple of 64 bytes.
    constexpr std::size_t preamble = npySignature.size() + 4;
    fields.append(63 - (preamble + fields.size()) % 64, ' ').push_back('\n');
    return std::string(npySignature) + std::string{1, 0, char(fields.size()), char(fields.size() >> 8)} + fields;
}

void writeNpy(OutputFile& file, const Matrix& matrix) {
    file.write(formatNpyHeader("<f4", {matrix.getRowCount(), matrix.getColumnCount()}));
    file.write(getBytes(matrix.getValues()));
}

void writeSparseNpz(OutputFile& file, const SparseMatrix& matrix) {
    const std::array<std::uint64_t, 2> shape{matrix.getRowCount(), matrix.width};
    // Keeps `offsets` within 32 bits, and the file within 4 GB.
    constexpr std::size_t maxNpzEntryCount = 500'000'000;
    if (const std::size_t count = matrix.values.size(); count > maxNpzEntryCount)
        throw Error(file.getPath().string(),
                    "its " + std::to_string(count) + " non-zero values exceed the limit of 500,000,000 for .npz files");
    const std::vector<std::int32_t> offsets(matrix.offsets.begin(), matrix.offsets.end());
    ZipWriter zip(file);
    zip.add("indices.npy", formatNpyHeader("<i4", {matrix.columns.size()}), getBytes(std::span(matrix.columns)));
    zip.add("indptr.npy", formatNpyHeader("<i4", {offsets.size()}), getBytes(std::span(offsets)));
    zip.add("format.npy", formatNpyHeader("|S3", {}), "csr");
    zip.add("shape.npy", formatNpyHeader("<i8", {2}), getBytes(std::span<const std::uint64_t>(shape)));
    zip.add("data.npy", formatNpyHeader("<f4", {matrix.values.size()}), getBytes(std::span(matrix.values)));
    zip.finish();
}

} // namespace sparselens
