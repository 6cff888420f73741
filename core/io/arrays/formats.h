#pragma once

#include "core/io/arrays/array_file.h"

namespace sparselens {

// The format readers that openArrays() dispatches to.
std::unique_ptr<ArrayFile> openNpy(InputStream input);
std::unique_ptr<ArrayFile> openNpz(Archive archive);
std::unique_ptr<ArrayFile> openSafetensors(InputStream input);
std::unique_ptr<ArrayFile> openPickle(InputStream input, const TaskContext& task);
std::unique_ptr<ArrayFile> openPyTorch(const Archive& archive, const std::string& pickleEntry, const TaskContext& task);
std::unique_ptr<ArrayFile> openMat(const std::string& name, const LocalFile& file, const TaskContext& task);
std::unique_ptr<ArrayFile> openHdf5(const std::string& name, const LocalFile& file);

/// In version 7.3, matio drops the last character of the class names that h5py writes, and then misreads text as
/// numbers. It also stops at a MATLAB object. For such a file this returns a repaired temporary copy without the
/// objects, and for any other file the file itself.
LocalFile repairMatFile(const LocalFile& file, const TaskContext& task);

/// Builds a matrix from the row, column and value of each entry, in any order. Duplicates are summed, as in SciPy.
SparseMatrix buildSparseFromEntries(const std::string& file, const Shape& shape, std::span<const std::uint32_t> rows,
                                    std::span<const std::uint32_t> columns, std::span<const float> values);
/// The same from a file's CSR or CSC arrays, which are unvalidated and have no width.
SparseMatrix buildSparseFromCompressed(const std::string& file, const Shape& shape, bool byColumn, SparseMatrix stored);

} // namespace sparselens
