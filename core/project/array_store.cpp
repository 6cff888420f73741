#include "core/project/array_store.h"

#include "core/io/hash.h"

#include <bit>
#include <cstring>

namespace sparselens {
namespace {

static_assert(std::endian::native == std::endian::little, "projects store numbers as little-endian bytes");
constexpr std::size_t chunkBytes = 4 << 20;

std::string computeChunkHash(const void* bytes, std::size_t size) {
    return computeHash(std::string_view(static_cast<const char*>(bytes), size));
}

bool areOffsetsValid(const std::vector<std::uint64_t>& offsets, std::size_t total) {
    return !offsets.empty() && offsets.front() == 0 && offsets.back() == total && std::ranges::is_sorted(offsets);
}

} // namespace

void ArrayStore::writeBytes(const std::string& name, std::span<const std::byte> bytes) {
    for (std::size_t position = 0; position < bytes.size(); position += chunkBytes) {
        const auto chunk = bytes.subspan(position, std::min(chunkBytes, bytes.size() - position));
        const std::string hash = computeChunkHash(chunk.data(), chunk.size());
        SQLite::Statement insert = database_.query("INSERT OR IGNORE INTO chunk VALUES (?, ?)", hash);
        insert.bindNoCopy(2, chunk.data(), int(chunk.size()));
        insert.exec();
        database_.execute("INSERT OR REPLACE INTO piece VALUES (?, ?, ?, ?)", key_, name, std::int64_t(position), hash);
    }
}

Json ArrayStore::write(const std::string& name, const Matrix& matrix) {
    writeBytes(name, std::as_bytes(matrix.getValues()));
    return {{"type", "dense"}, {"rows", matrix.getRowCount()}, {"columns", matrix.getColumnCount()}};
}

Json ArrayStore::write(const std::string& name, const SparseMatrix& matrix) {
    write(name + "/offsets", matrix.offsets);
    write(name + "/columns", matrix.columns);
    writeBytes(name + "/values", std::as_bytes(std::span(matrix.values)));
    return {{"type", "sparse"}, {"columns", matrix.width}};
}

Json ArrayStore::write(const std::string& name, const StringList& strings) {
    std::vector<std::uint64_t> offsets{0};
    for (std::size_t row = 0; row < strings.size(); ++row)
        offsets.push_back(offsets.back() + strings[row].size());
    write(name + "/offsets", offsets);
    writeBytes(name + "/text", std::as_bytes(std::span(strings.getBytes())));
    return {{"type", "strings"}};
}

Json ArrayStore::write(const std::string& name, const std::vector<double>& values) {
    writeBytes(name, std::as_bytes(std::span(values)));
    return {{"type", "float64"}};
}

Json ArrayStore::write(const std::string& name, const std::vector<std::uint32_t>& values) {
    writeBytes(name, std::as_bytes(std::span(values)));
    return {{"type", "uint32"}};
}

Json ArrayStore::write(const std::string& name, const std::vector<std::uint64_t>& values) {
    writeBytes(name, std::as_bytes(std::span(values)));
    return {{"type", "uint64"}};
}

void ArrayStore::checkIntact(bool intact, const std::string& name) const {
    if (!intact)
        throw Error(database_.getFile().string(),
                    "the project is damaged: a result's \"" + name +
                        "\" cannot be read; restore the file from a backup, or delete it if `run` wrote it");
}

std::size_t ArrayStore::getSize(const std::string& name) {
    SQLite::Statement size = database_.query("SELECT sum(length(bytes)), count(*) - count(bytes) FROM piece LEFT JOIN "
                                             "chunk ON hash = piece.chunk WHERE result = ? AND name = ?",
                                             key_, name);
    checkIntact(size.executeStep() && size.getColumn(1).getInt() == 0, name);
    return std::size_t(size.getColumn(0).getInt64());
}

void ArrayStore::readBytes(const std::string& name, std::span<std::byte> out) {
    SQLite::Statement chunks = database_.query("SELECT hash, bytes FROM piece JOIN chunk ON hash = piece.chunk "
                                               "WHERE result = ? AND name = ? ORDER BY position",
                                               key_, name);
    while (chunks.executeStep()) {
        const SQLite::Column chunk = chunks.getColumn(1);
        const void* bytes = chunk.getBlob();
        const auto size = std::size_t(chunk.getBytes());
        checkIntact(size > 0 && size <= out.size() && computeChunkHash(bytes, size) == chunks.getColumn(0).getString(),
                    name);
        std::memcpy(out.data(), bytes, size);
        out = out.subspan(size);
    }
    checkIntact(out.empty(), name);
}

template <class T>
std::vector<T> ArrayStore::readVector(const std::string& name) {
    std::vector<T> values(getSize(name) / sizeof(T));
    readBytes(name, std::as_writable_bytes(std::span(values)));
    return values;
}

std::vector<char> ArrayStore::readBytes(const std::string& name) {
    return readVector<char>(name);
}

std::string ArrayStore::formatChunkList() {
    std::string text;
    SQLite::Statement pieces = database_.query(
        "SELECT name || ' ' || position || ' ' || chunk FROM piece WHERE result = ? ORDER BY name, position", key_);
    while (pieces.executeStep())
        text += pieces.getColumn(0).getString() + '\n';
    return text;
}

Matrix ArrayStore::readMatrix(const std::string& name, std::size_t rows, std::size_t columns) {
    checkIntact(double(rows) * double(columns) * sizeof(float) == double(getSize(name)), name);
    Matrix matrix(rows, columns);
    readBytes(name, std::as_writable_bytes(matrix.getValues()));
    return matrix;
}

SparseMatrix ArrayStore::readSparse(const std::string& name, std::size_t width) {
    SparseMatrix matrix{width, readVector<std::uint64_t>(name + "/offsets"),
                        readVector<std::uint32_t>(name + "/columns"), readVector<float>(name + "/values")};
    checkIntact(areOffsetsValid(matrix.offsets, matrix.values.size()) &&
                    matrix.columns.size() == matrix.values.size() &&
                    std::ranges::all_of(matrix.columns, [&](std::uint32_t column) { return column < width; }),
                name);
    return matrix;
}

StringList ArrayStore::readStrings(const std::string& name) {
    const auto offsets = readVector<std::uint64_t>(name + "/offsets");
    const auto text = readVector<char>(name + "/text");
    checkIntact(areOffsetsValid(offsets, text.size()), name);
    StringList strings;
    for (std::size_t row = 0; row + 1 < offsets.size(); ++row)
        strings.append({text.data() + offsets[row], offsets[row + 1] - offsets[row]});
    return strings;
}

Lexicon ArrayStore::readWords(const std::string& name) {
    const StringList strings = readStrings(name);
    Lexicon words;
    words.reserve(strings.size());
    for (std::size_t row = 0; row < strings.size(); ++row)
        words.append(strings[row]);
    return words;
}

Array ArrayStore::read(const std::string& name, const Json& layout) {
    const std::string type = layout.at("type");
    if (type == "dense")
        return readMatrix(name, layout.at("rows"), layout.at("columns"));
    if (type == "sparse")
        return readSparse(name, layout.at("columns"));
    if (type == "strings")
        return readWords(name);
    if (type == "float64")
        return readVector<double>(name);
    if (type == "uint32")
        return readVector<std::uint32_t>(name);
    checkIntact(type == "uint64", name);
    return readVector<std::uint64_t>(name);
}

} // namespace sparselens
