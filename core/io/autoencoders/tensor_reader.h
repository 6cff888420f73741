#pragma once

#include "core/io/arrays/array_file.h"

#include <set>

namespace sparselens {

/// Reads the tensors of a checkpoint as float32, and records which were read.
class TensorReader {
public:
    TensorReader(std::filesystem::path file, const TaskContext& task);

    [[nodiscard]] const std::string& getFormat() const { return index_->getFormat(); }
    [[nodiscard]] bool has(std::string_view name) const { return index_->find(name) != nullptr; }
    /// Throws Error unless the tensor exists and has `axisCount` axes.
    [[nodiscard]] const Shape& getShape(const std::string& name, std::size_t axisCount) const;

    /// Each throws Error if the tensor has another shape. A `transposed` tensor is stored as columns x rows.
    Matrix readMatrix(const std::string& name, std::size_t rows, std::size_t columns, bool transposed);
    std::vector<float> readVector(const std::string& name, std::size_t length);
    float readScalar(const std::string& name);

    /// For a tensor that has no effect on the codes.
    void ignore(const std::string& name) { used_.insert(name); }
    /// Throws Error for a tensor that was neither read nor ignored, since it may change the codes.
    void checkAllUsed() const;

private:
    [[nodiscard]] const Shape& findShape(const std::string& name) const;
    RawArray open(const std::string& name, const Shape& expected);

    std::filesystem::path file_;
    const TaskContext& task_;
    std::unique_ptr<ArrayFile> index_;
    std::set<std::string> used_;
};

} // namespace sparselens
