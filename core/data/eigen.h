#pragma once

// Eigen is slow to compile: include this from source files only.
#include "core/data/matrix.h"

#include <Eigen/Core>

namespace sparselens {

using RowMajorMatrixXf = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline Eigen::Map<RowMajorMatrixXf> asEigen(Matrix& matrix) {
    return {matrix.data(), Eigen::Index(matrix.getRowCount()), Eigen::Index(matrix.getColumnCount())};
}

inline Eigen::Map<const RowMajorMatrixXf> asEigen(const Matrix& matrix) {
    return {matrix.data(), Eigen::Index(matrix.getRowCount()), Eigen::Index(matrix.getColumnCount())};
}

inline Eigen::Map<Eigen::RowVectorXf> asEigen(std::span<float> values) {
    return {values.data(), Eigen::Index(values.size())};
}

inline Eigen::Map<const Eigen::RowVectorXf> asEigen(std::span<const float> values) {
    return {values.data(), Eigen::Index(values.size())};
}

} // namespace sparselens
