#include "core/factor/dimension_order.h"

#include "core/base/index_lists.h"
#include "core/base/parallel.h"
#include "core/factor/unordered_code.h"
#include "core/numeric/products.h"

#include <algorithm>

namespace sparselens {
namespace {

/// -1 for an unused dimension.
std::vector<double> computeExplainedVariances(const SparseMatrix& codes, const Matrix& dictionary,
                                              std::span<const ModelView> views) {
    struct Moments {
        double sum = 0;
        double sumOfSquares = 0;
    };
    std::vector<Moments> moments(codes.width);
    for (std::size_t k = 0; k < codes.values.size(); ++k) {
        const double value = codes.values[k];
        moments[codes.columns[k]].sum += value;
        moments[codes.columns[k]].sumOfSquares += value * value;
    }
    std::vector<double> variances(codes.width);
    for (std::size_t j = 0; j < codes.width; ++j) {
        double square = 0;
        const float* atom = dictionary.getRow(j).data();
        for (const ModelView& view : views) {
            square += view.weight * kernels::dot(atom, atom, view.width);
            atom += view.width;
        }
        const auto [sum, sumOfSquares] = moments[j];
        variances[j] = sum > 0 ? square * std::max(sumOfSquares - sum * sum / double(codes.getRowCount()), 0.0) : -1;
    }
    return variances;
}

} // namespace

void sortDimensionsByVariance(SparseMatrix& codes, Matrix& dictionary, std::span<const ModelView> views) {
    const std::vector<double> variances = computeExplainedVariances(codes, dictionary, views);
    std::vector<std::uint32_t> order = makeIndexRange(codes.width);
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t j) { return variances[j]; });

    Matrix sorted(dictionary.getRowCount(), dictionary.getColumnCount());
    std::vector<std::uint32_t> newIndices(order.size());
    for (std::uint32_t j = 0; j < order.size(); ++j) {
        std::ranges::copy(dictionary.getRow(order[j]), sorted.getRow(j).begin());
        newIndices[order[j]] = j;
    }
    dictionary = std::move(sorted);
    forEachBlockInParallel(codes.getRowCount(), 1024, [&](std::size_t begin, std::size_t end) {
        UnorderedCode code;
        for (std::size_t row = begin; row < end; ++row) {
            code.atoms.assign_range(codes.getRow(row).columns);
            code.values.assign_range(codes.getRow(row).values);
            for (std::uint32_t& atom : code.atoms)
                atom = newIndices[atom];
            code.writeSorted(codes.columns.data() + codes.offsets[row], codes.values.data() + codes.offsets[row]);
        }
    });
}

} // namespace sparselens
