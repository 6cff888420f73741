#include "core/io/hash.h"

#include "core/io/bytes/input_stream.h"
#include "core/io/model_directory.h"
#include "core/io/tables/arrow_table.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace sparselens {
namespace {

std::string formatHex(XXH128_hash_t hash) {
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

template <class T>
std::string computeArrayHash(std::span<const T> items) {
    return formatHex(XXH3_128bits(items.data(), items.size_bytes()));
}

} // namespace

std::string computeHash(std::string_view bytes) {
    return computeArrayHash(std::span(bytes));
}

Hasher::Hasher() : state_(XXH3_createState(), XXH3_freeState) {
    XXH3_128bits_reset(state_.get());
}

void Hasher::add(std::string_view bytes) {
    XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
}

std::string Hasher::getDigest() const {
    return formatHex(XXH3_128bits_digest(state_.get()));
}

std::string computeHash(const Embedding& vectors) {
    std::string parts = fmt::format("{} {}\n", vectors.getRowCount(), vectors.getDimensionCount());
    for (std::size_t row = 0; row < vectors.getRowCount(); ++row)
        parts.append(vectors.words()[row]).push_back('\0');
    if (const SparseMatrix* sparse = vectors.getSparse()) {
        parts += computeArrayHash(std::span(sparse->offsets)) + computeArrayHash(std::span(sparse->columns)) +
                 computeArrayHash(std::span(sparse->values));
    } else {
        parts += vectors.getDense() ? computeArrayHash(vectors.getDense()->getValues()) : vectors.getDiskRows()->hash;
    }
    return computeHash(parts);
}

std::string computeFileHash(const std::filesystem::path& path, const TaskContext& task) {
    std::string parts;
    if (isModelDirectory(path)) {
        for (const char* name : modelFileNames)
            parts += computeFileHash(path / name, task);
    } else {
        for (const std::filesystem::path& shard : listShardFiles(path))
            parts += shard.lexically_relative(path).string() + computeFileHash(shard, task);
    }
    if (!parts.empty())
        return computeHash(parts);
    InputStream input = InputStream::fromFile(path);
    Hasher hasher;
    std::string block(256 << 10, 0);
    while (const std::size_t count = input.read(block)) {
        hasher.add({block.data(), count});
        task.report("Checking", input.getFraction());
    }
    return hasher.getDigest();
}

} // namespace sparselens
