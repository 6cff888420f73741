#pragma once

#include "core/project/database.h"

namespace sparselens {

/// The arrays of one result. They are split into chunks, because a blob is limited to 1 GB. Chunks are
/// content-addressed by hash, so that models of the same words share them and corruption is detected.
class ArrayStore {
public:
    ArrayStore(Database& database, std::string resultKey) : database_(database), key_(std::move(resultKey)) {}

    /// Each returns the layout that read() needs.
    Json write(const std::string& name, const Matrix& matrix);
    Json write(const std::string& name, const SparseMatrix& matrix);
    Json write(const std::string& name, const StringList& strings);
    Json write(const std::string& name, const Lexicon& words) { return write(name, words.getStrings()); }
    Json write(const std::string& name, const std::vector<double>& values);
    Json write(const std::string& name, const std::vector<std::uint32_t>& values);
    Json write(const std::string& name, const std::vector<std::uint64_t>& values);

    /// Throws Error if the array is damaged.
    Array read(const std::string& name, const Json& layout);

    /// For an array of strings that needs no look-up.
    StringList readStrings(const std::string& name);

    /// Arrays of plain bytes, which need no layout.
    void writeBytes(const std::string& name, std::span<const std::byte> bytes);
    std::vector<char> readBytes(const std::string& name);

    /// The name, position and hash of every chunk in use, as text. A checksum of it detects a missing or misplaced
    /// chunk.
    std::string formatChunkList();

private:
    void readBytes(const std::string& name, std::span<std::byte> out);
    std::size_t getSize(const std::string& name);
    template <class T>
    std::vector<T> readVector(const std::string& name);
    Matrix readMatrix(const std::string& name, std::size_t rows, std::size_t columns);
    SparseMatrix readSparse(const std::string& name, std::size_t width);
    Lexicon readWords(const std::string& name);
    void checkIntact(bool intact, const std::string& name) const;

    Database& database_;
    std::string key_;
};

} // namespace sparselens
