#include "core/io/autoencoders/tensor_reader.h"

#include "core/base/memory.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace sparselens {

TensorReader::TensorReader(std::filesystem::path file, const TaskContext& task)
    : file_(std::move(file)), task_(task), index_(openArrays(file_, task)) {
    if (!index_)
        throw Error(file_.string(), "it is not a safetensors, .npz or PyTorch file of weights");
    if (const std::vector<Member>& declined = index_->getDeclinedMembers(); !declined.empty())
        throw Error(file_.string(), quote(declined.front().name), declined.front().description);
}

const Shape& TensorReader::findShape(const std::string& name) const {
    if (const ArrayInfo* tensor = index_->find(name))
        return tensor->shape;
    throw Error(file_.string(), "the checkpoint has no tensor " + quote(name));
}

const Shape& TensorReader::getShape(const std::string& name, std::size_t axisCount) const {
    const Shape& shape = findShape(name);
    if (shape.size() != axisCount)
        throw Error(file_.string(), quote(name),
                    fmt::format("expected {}, got the shape {}; crosscoders are not supported",
                                formatCount(axisCount, "axis", "axes"), formatShape(shape)));
    return shape;
}

RawArray TensorReader::open(const std::string& name, const Shape& expected) {
    if (const Shape& shape = findShape(name); shape != expected)
        throw Error(file_.string(), quote(name),
                    fmt::format("expected the shape {}, got {}", formatShape(expected), formatShape(shape)));
    used_.insert(name);
    // A safetensors file gives one tensor each time that it is opened.
    if (getFormat() == "safetensors")
        return TensorReader(file_, task_).index_->readRaw(name);
    return index_->readRaw(name);
}

Matrix TensorReader::readMatrix(const std::string& name, std::size_t rows, std::size_t columns, bool transposed) {
    RawArray tensor = open(name, transposed ? Shape{columns, rows} : Shape{rows, columns});
    task_.report("Reading", std::nullopt);
    checkAvailableMemory(2 * sizeof(float) * double(rows) * double(columns), file_.string() + ": " + quote(name),
                         "use a checkpoint with fewer latents");
    const std::vector<float> values = tensor.readAll<float>();
    Matrix matrix(rows, columns);
    if (transposed == tensor.columnMajor) {
        std::ranges::copy(values, matrix.data());
        return matrix;
    }
    constexpr std::size_t tileRows = 8;
    for (std::size_t first = 0; first < rows; first += tileRows) {
        for (std::size_t j = 0; j < columns; ++j) {
            for (std::size_t i = first; i < std::min(first + tileRows, rows); ++i)
                matrix(i, j) = values[j * rows + i];
        }
    }
    return matrix;
}

std::vector<float> TensorReader::readVector(const std::string& name, std::size_t length) {
    return open(name, {length}).readAll<float>();
}

float TensorReader::readScalar(const std::string& name) {
    return open(name, findShape(name).empty() ? Shape() : Shape{1}).readAll<float>().at(0);
}

void TensorReader::checkAllUsed() const {
    for (const ArrayInfo& tensor : index_->getArrays()) {
        if (!used_.contains(tensor.name))
            throw Error(file_.string(), quote(tensor.name),
                        tensor.name.contains("skip") ? "skip connections are not supported"
                                                     : "this tensor belongs to a variant that is not supported");
    }
}

} // namespace sparselens
