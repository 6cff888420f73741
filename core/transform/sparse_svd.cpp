#include "core/base/parallel.h"
#include "core/numeric/correlation.h"
#include "core/numeric/dense_kernels.h"
#include "core/transform/svd_input.h"

#include <numeric>

namespace sparselens {
namespace {

double computeSparseDot(SparseRow row, std::span<const double> vector) {
    double sum = 0;
    for (std::size_t k = 0; k < row.size(); ++k)
        sum += row.values[k] * vector[row.columns[k]];
    return sum;
}

void multiplySparse(const SparseMatrix& matrix, std::span<const double> vector, std::span<double> out) {
    const std::size_t blockRows = 1 + (matrix.getRowCount() << 15) / (matrix.values.size() + 1);
    forEachBlockInParallel(out.size(), blockRows, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            out[i] = computeSparseDot(matrix.getRow(i), vector);
    });
}

/// S - u w^T. Normalisation scales sparse rows and subtracts from each a multiple of one vector.
struct ShiftedSparse {
    SparseMatrix sparse;
    std::vector<double> rowFactors;    ///< u
    std::vector<double> columnFactors; ///< w
};

ShiftedSparse normalizeSparseInput(const SvdInput& x) {
    const bool subtractsMean = x.normalizer.kind == Normalization::Columns;
    ShiftedSparse matrix{*x.vectors.getSparse(), std::vector<double>(x.vectors.getRowCount()),
                         std::vector<double>(x.vectors.getDimensionCount(), 1)};
    std::ranges::copy(x.normalizer.mean, matrix.columnFactors.begin());
    const bool isScaled = x.scalesRows && x.normalizer.kind != Normalization::None;
    forEachBlockInParallel(matrix.rowFactors.size(), 1024, [&](std::size_t begin, std::size_t end) {
        std::vector<float> row(matrix.sparse.width);
        for (std::size_t i = begin; i < end; ++i) {
            if (isScaled)
                x.vectors.copyRow(i, row);
            const RowScale scale = isScaled ? x.normalizer.measure(row) : RowScale{};
            for (std::size_t k = matrix.sparse.offsets[i]; k < matrix.sparse.offsets[i + 1]; ++k)
                matrix.sparse.values[k] *= scale.factor;
            matrix.rowFactors[i] = double(scale.factor) * (subtractsMean ? 1 : scale.shift);
        }
    });
    return matrix;
}

/// X^T X = S^T S - c w^T - w c^T, where X = S - u w^T and c = S^T u - |u|^2 w / 2.
class SparseGram {
public:
    SparseGram(const SparseMatrix& sparse, const SparseMatrix& transposed, std::span<const double> u,
               std::span<const double> w)
        : sparse_(sparse), transposed_(transposed), w_(w), c_(w.size()), products_(u.size()) {
        multiplySparse(transposed, u, c_);
        kernels::addCombination(-0.5, std::array{computeDot(u, u)}, {w.data(), 0}, c_);
    }

    GramEigensystem decompose(std::size_t count, const TaskContext& task) {
        const std::size_t size = w_.size();
        const double trace = std::accumulate(sparse_.values.begin(), sparse_.values.end(), -2 * computeDot(c_, w_),
                                             [](double sum, double value) { return sum + value * value; });
        // A product with the stored triangle takes about a tenth of the time per entry of one with S and S^T.
        if (isLanczosFaster(size, count) && (size > 8192 || size * size > 20 * sparse_.values.size()))
            return {computeLanczosEigensystem(std::bind_front(&SparseGram::multiply, this), size, count, task), trace};
        return {computeLeadingEigensystem(computeLowerTriangle(task), count, task), trace};
    }

private:
    void multiply(std::span<const double> vector, std::span<double> out) {
        multiplySparse(sparse_, vector, products_);
        multiplySparse(transposed_, products_, out);
        subtractShift(computeDot(w_, vector), computeDot(c_, vector), out);
    }

    void subtractShift(double cFactor, double wFactor, std::span<double> out) const {
        for (std::size_t j = 0; j < out.size(); ++j)
            out[j] -= cFactor * c_[j] + wFactor * w_[j];
    }

    [[nodiscard]] DoubleMatrix computeLowerTriangle(const TaskContext& task) const {
        DoubleMatrix gram{w_.size(), w_.size()};
        forEachBlockInParallel(gram.rows, 16, [&](std::size_t begin, std::size_t end) {
            task.throwIfCancelled();
            for (std::size_t j = begin; j < end; ++j) {
                const SparseRow column = transposed_.getRow(j);
                const std::span sums = gram.getRow(j).first(j + 1);
                for (std::size_t entry = 0; entry < column.size(); ++entry) {
                    const SparseRow row = sparse_.getRow(column.columns[entry]);
                    const double weight = column.values[entry];
                    for (std::size_t k = 0; k < row.size() && row.columns[k] <= j; ++k)
                        sums[row.columns[k]] += weight * row.values[k];
                }
                subtractShift(w_[j], c_[j], sums);
            }
        });
        return gram;
    }

    const SparseMatrix& sparse_;
    const SparseMatrix& transposed_;
    std::span<const double> w_;
    std::vector<double> c_;
    std::vector<double> products_;
};

void projectShiftedSparse(const ShiftedSparse& x, const DoubleMatrix& axes, Matrix& scores, const TaskContext& task) {
    const PaddedMatrix columns = makePaddedMatrix(axes.getTranspose());
    std::vector<double> shifts(axes.rows);
    kernels::multiplyByVector({axes.values.data(), axes.columns}, x.columnFactors, shifts);
    forEachBlockInParallel(scores.getRowCount(), 1024, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        PaddedMatrix sum(1, axes.rows);
        for (std::size_t i = begin; i < end; ++i) {
            std::ranges::transform(shifts, sum[0], [&](double shift) { return float(-x.rowFactors[i] * shift); });
            kernels::addRows(x.sparse.getRow(i), 1, columns.getView(0), axes.rows, sum[0]);
            std::ranges::copy(sum.getRow(0), scores.getRow(i).begin());
        }
    });
}

} // namespace

GramEigensystem decomposeSparseInput(const SvdInput& x, std::size_t count, Matrix& scores, const TaskContext& task) {
    task.report("Decomposing", std::nullopt);
    const ShiftedSparse matrix = normalizeSparseInput(x);
    const SparseMatrix transposed = matrix.sparse.getTranspose();
    if (!x.isTall())
        return SparseGram(transposed, matrix.sparse, matrix.columnFactors, matrix.rowFactors).decompose(count, task);
    GramEigensystem system =
        SparseGram(matrix.sparse, transposed, matrix.rowFactors, matrix.columnFactors).decompose(count, task);
    projectShiftedSparse(matrix, system.leading.vectors, scores, task);
    return system;
}

} // namespace sparselens
