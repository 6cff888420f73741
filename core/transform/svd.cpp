#include "core/transform/svd.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/numeric/panels.h"
#include "core/numeric/svd.h"
#include "core/transform/svd_input.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sparselens {
namespace {

/// The columns of a factor that are packed at once.
constexpr std::size_t gramBlockColumns = 960;

/// X^T X. The partition depends only on the shape, so the sum is the same on any number of threads.
template <class Real>
DoubleMatrix computeColumnGram(const SvdInput& x, const TaskContext& task) {
    const std::size_t rows = x.vectors.getRowCount();
    const std::size_t width = x.vectors.getDimensionCount();
    const std::size_t parts = std::clamp<std::size_t>((1 << 20) / (width * width), 1, 16);
    const std::size_t partRows = std::max((rows + parts - 1) / parts, gramBlockColumns);
    const std::size_t blockRows = parts == 1 ? gramBlockColumns : gramBlockColumns / 6;
    std::vector<DoubleMatrix> sums((rows + partRows - 1) / partRows);
    forEachBlockInParallel(rows, partRows, [&](std::size_t begin, std::size_t end) {
        DoubleMatrix sum{width, width};
        Matrix block(blockRows, width);
        Panels<Real> panels;
        for (std::size_t first = begin; first < end; first += blockRows) {
            const std::size_t count = std::min(blockRows, end - first);
            forEachBlockInParallel(count, gramBlockColumns / 6, [&](std::size_t from, std::size_t to) {
                for (std::size_t k = from; k < to; ++k)
                    x.readRow(first + k, block.getRow(k));
            });
            panels.pack(width, count, [&](std::size_t i, std::size_t k) { return block(k, i); });
            panels.addLowerProduct(panels, 1, {sum.values.data(), width}, task);
        }
        sums[begin / partRows] = std::move(sum);
    });
    return computeTotal(std::move(sums));
}

/// X X^T.
template <class Real>
DoubleMatrix computeRowGram(const SvdInput& x, const TaskContext& task) {
    const std::size_t rows = x.vectors.getRowCount();
    Matrix all(rows, x.vectors.getDimensionCount());
    forEachBlockInParallel(rows, 64, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            x.readRow(i, all.getRow(i));
    });
    DoubleMatrix sum{rows, rows};
    Panels<Real> panels;
    for (std::size_t first = 0; first < all.getColumnCount(); first += gramBlockColumns) {
        panels.pack(rows, std::min(gramBlockColumns, all.getColumnCount() - first),
                    [&](std::size_t i, std::size_t k) { return all(i, first + k); });
        panels.addLowerProduct(panels, 1, {sum.values.data(), rows}, task);
    }
    return sum;
}

/// With products of type `Real`. For float, it is unset if their rounding errors could matter.
template <class Real>
std::optional<GramEigensystem> decomposeDenseGram(const SvdInput& x, std::size_t count, const TaskContext& task) {
    constexpr bool isSingle = std::is_same_v<Real, float>;
    task.report("Multiplying", std::nullopt);
    DoubleMatrix gram = x.isTall() ? computeColumnGram<Real>(x, task) : computeRowGram<Real>(x, task);
    double trace = 0;
    double maxEntry = 0;
    for (std::size_t i = 0; i < gram.rows; ++i) {
        trace += gram(i, i);
        maxEntry = std::max(maxEntry, gram(i, i));
    }
    if (isSingle && !(maxEntry > 1e-20 && trace < 1e30))
        return std::nullopt;
    task.report("Decomposing", std::nullopt);
    Eigensystem system = computeLeadingEigensystem(std::move(gram), count, task);
    // The entries' errors are independent and about 1e-7 of the largest entry, and an eigenvalue's is of that order.
    if (isSingle && system.values.back() < 0.05 * maxEntry)
        return std::nullopt;
    return GramEigensystem{std::move(system), trace};
}

GramEigensystem decomposeDenseInput(const SvdInput& x, std::size_t count, const TaskContext& task) {
    // Single precision takes half the time. It rarely suffices for the trailing part of a spectrum.
    const std::size_t side = x.getSide();
    auto single = side >= 128 && 2 * count <= side ? decomposeDenseGram<float>(x, count, task) : std::nullopt;
    return single ? std::move(*single) : decomposeDenseGram<double>(x, count, task).value();
}

/// X V, with only a block of X in memory.
void projectDenseInput(const SvdInput& x, const DoubleMatrix& axes, Matrix& scores, const TaskContext& task) {
    constexpr std::size_t blockRows = 96;
    const PaddedMatrix columns = makePaddedMatrix(axes.getTranspose());
    forEachBlockInParallel(scores.getRowCount(), 8 * blockRows, [&](std::size_t begin, std::size_t end) {
        Matrix block(blockRows, axes.columns);
        PaddedMatrix product(blockRows, axes.rows);
        for (std::size_t first = begin; first < end; first += blockRows) {
            task.throwIfCancelled();
            const std::size_t count = std::min(blockRows, end - first);
            for (std::size_t i = 0; i < count; ++i)
                x.readRow(first + i, block.getRow(i));
            kernels::multiply({count, axes.columns, axes.rows}, {block.data(), axes.columns}, columns.getView(0),
                              product.getView(0), kernels::Write::Replace);
            for (std::size_t i = 0; i < count; ++i)
                std::ranges::copy(product.getRow(i), scores.getRow(first + i).begin());
        }
    });
}

/// A singular vector's sign is arbitrary; fixing it makes results comparable between runs and libraries.
void fixColumnSigns(Matrix& scores) {
    std::vector<float> extremes(scores.getColumnCount());
    for (std::size_t i = 0; i < scores.getRowCount(); ++i) {
        std::ranges::transform(extremes, scores.getRow(i), extremes.begin(), [](float maximum, float value) {
            return std::abs(value) > std::abs(maximum) ? value : maximum;
        });
    }
    for (float& extreme : extremes)
        extreme = extreme < 0 ? -1 : 1;
    for (std::size_t i = 0; i < scores.getRowCount(); ++i)
        std::ranges::transform(extremes, scores.getRow(i), scores.getRow(i).begin(), std::multiplies());
}

ReducedSpace reduceInput(const SvdInput& x, std::size_t dimensions, const TaskContext& task) {
    const Embedding& vectors = x.vectors;
    const std::size_t width = vectors.getDimensionCount();
    const std::size_t side = x.getSide();
    if (dimensions == 0 || dimensions > side) {
        throw Error(fmt::format("an SVD of {} x {} vectors can keep from 1 to {} dimensions, not {}",
                                vectors.getRowCount(), width, side, dimensions));
    }
    const bool isTall = x.isTall();
    const bool isSparse = vectors.getSparse() && vectors.getSparse()->computeSparsity() > 0.85;
    const bool hasGram = !isSparse || !isLanczosFaster(side, dimensions);
    if (hasGram && side > maxSvdSide)
        throw Error(fmt::format("an SVD needs at most {} words or at most {} dimensions", maxSvdSide, maxSvdSide));
    checkAvailableMemory(sizeof(double) * double(side * (hasGram ? side + dimensions : 8 * dimensions)) +
                             sizeof(float) *
                                 double(vectors.getRowCount() * (dimensions + (isTall || isSparse ? 0 : width))),
                         "the SVD", "keep fewer dimensions or words");

    Matrix scores(vectors.getRowCount(), dimensions);
    const auto [system, total] =
        isSparse ? decomposeSparseInput(x, dimensions, scores, task) : decomposeDenseInput(x, dimensions, task);
    const auto& [squares, axes] = system;
    std::vector<double> singularValues = computeSingularValues(squares);
    if (isTall && !isSparse)
        projectDenseInput(x, axes, scores, task);
    for (std::size_t i = 0; !isTall && i < scores.getRowCount(); ++i) {
        for (std::size_t k = 0; k < dimensions; ++k)
            scores(i, k) = float(axes(k, i) * singularValues[k]);
    }
    fixColumnSigns(scores);
    const double kept = total <= 0 ? 1 : std::min(std::reduce(squares.begin(), squares.end()) / total, 1.0);
    return {{vectors.getRowInfo(), std::move(scores)}, std::move(singularValues), kept};
}

} // namespace

ReducedSpace reduceBySvd(const Embedding& vectors, std::size_t dimensions, Normalization normalization,
                         const TaskContext& task) {
    return reduceInput({vectors, Normalizer::learn(normalization, vectors)}, dimensions, task);
}

ReducedSpace reduceByPca(const Embedding& vectors, std::size_t dimensions, const TaskContext& task) {
    std::vector<double> sums(vectors.getDimensionCount());
    std::vector<float> row(sums.size());
    for (std::size_t i = 0; i < vectors.getRowCount(); ++i) {
        vectors.copyRow(i, row);
        std::ranges::transform(sums, row, sums.begin(), std::plus());
    }
    std::ranges::transform(sums, row.begin(), [&](double sum) { return float(sum / double(vectors.getRowCount())); });
    return reduceInput({vectors, {Normalization::Columns, std::move(row)}, false}, dimensions, task);
}

} // namespace sparselens
