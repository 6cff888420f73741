#pragma once

#include "core/data/sparse_matrix.h"
#include "core/io/arrays/raw_array.h"
#include "core/io/bytes/open_input.h"

namespace sparselens {

struct ArrayInfo {
    enum Kind { Numbers, Sparse, Strings } kind = Numbers;
    /// "name" in .npz, "Models(2).RDM" or "cells{3}" in .mat, "group/name" or "group/@attribute" in HDF5.
    /// It is empty for a file that is one array.
    std::string name;
    Shape shape; ///< For strings, their number.

    [[nodiscard]] Member getMember() const;
};

struct NumericArray {
    Shape shape;
    std::vector<double> values; ///< In row-major order, regardless of the file's order.
};

/// The named arrays of an .npy, .npz, safetensors, pickle, PyTorch, MATLAB or HDF5 file. Only numeric and text arrays
/// are listed. Reading a missing array, or one as the wrong type, throws Error. An .npy or safetensors file can be read
/// once.
class ArrayFile {
public:
    virtual ~ArrayFile() = default;

    [[nodiscard]] const std::string& getName() const { return name_; }
    /// "npy", "npz", "safetensors", "pickle", "pytorch", "mat" or "hdf5".
    [[nodiscard]] const std::string& getFormat() const { return format_; }
    [[nodiscard]] const std::vector<ArrayInfo>& getArrays() const { return arrays_; }
    /// Null if there is none of that name.
    [[nodiscard]] const ArrayInfo* find(std::string_view array) const;
    /// Arrays that exist but cannot be read, each with the reason.
    [[nodiscard]] const std::vector<Member>& getDeclinedMembers() const { return declined_; }

    NumericArray readNumbers(const std::string& array);
    RawArray readRaw(const std::string& array) { return readRawAt(getIndex(array, ArrayInfo::Numbers)); }
    SparseMatrix readSparse(const std::string& array) { return readSparseAt(getIndex(array, ArrayInfo::Sparse)); }
    std::vector<std::string> readStrings(const std::string& array) {
        return readStringsAt(getIndex(array, ArrayInfo::Strings));
    }

protected:
    ArrayFile(std::string name, std::string format) : name_(std::move(name)), format_(std::move(format)) {}

    /// Registers an array under the next index.
    void add(ArrayInfo array);
    void declineArray(std::string array, std::string reason) {
        declined_.push_back({std::move(array), std::move(reason)});
    }

    virtual RawArray readRawAt(std::size_t index) = 0;
    virtual SparseMatrix readSparseAt(std::size_t index);
    virtual std::vector<std::string> readStringsAt(std::size_t index);

private:
    [[nodiscard]] std::size_t getIndex(const std::string& array, ArrayInfo::Kind kind) const;

    std::string name_;
    std::string format_;
    std::vector<ArrayInfo> arrays_;
    std::vector<Member> declined_;
};

/// Null, with the input still unread, if it is in none of these formats.
std::unique_ptr<ArrayFile> openArrays(OpenedInput& input, const TaskContext& task = {});
/// Null if the file, which may be compressed, is in none of these formats.
std::unique_ptr<ArrayFile> openArrays(const std::filesystem::path& path, const TaskContext& task = {});

} // namespace sparselens
