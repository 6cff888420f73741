#include "core/factor/tree_coding.h"

#include "core/factor/dictionary.h"

#include <algorithm>

namespace sparselens {
namespace {

/// Rewrites each row by `spread(dimension, value, sums)`, and keeps the sums that exceed rounding error.
template <class Spread>
SparseMatrix spreadOverForest(const SparseMatrix& rows, float negligible, Spread spread) {
    SparseMatrix result;
    result.width = rows.width;
    std::vector<float> sums(rows.width);
    for (std::size_t i = 0; i < rows.getRowCount(); ++i) {
        const SparseRow row = rows.getRow(i);
        for (std::size_t k = 0; k < row.size(); ++k)
            spread(row.columns[k], row.values[k], sums);
        const float floor = row.size() == 0 ? 0 : negligible * std::ranges::max(row.values);
        for (std::uint32_t j = 0; j < sums.size(); ++j) {
            if (const float sum = std::exchange(sums[j], 0); sum > floor) {
                result.columns.push_back(j);
                result.values.push_back(sum);
            }
        }
        result.offsets.push_back(result.values.size());
    }
    return result;
}

} // namespace

PaddedMatrix computePathAtoms(const PaddedMatrix& dictionary, const Forest& forest) {
    PaddedMatrix paths = dictionary;
    for (std::size_t j = 0; j < paths.getRowCount(); ++j) {
        if (const auto parent = forest.getParent(j))
            std::ranges::transform(paths.getRow(j), paths.getRow(*parent), paths[j], std::plus());
    }
    return paths;
}

void subtractAncestorPenalties(std::span<float> correlations, float lambda, const Forest& forest) {
    for (std::size_t j = 0; j < correlations.size(); ++j)
        correlations[j] -= lambda * float(int(forest.getDepth(j)));
}

SparseMatrix computeCodePaths(const SparseMatrix& codes, const Forest& forest) {
    return spreadOverForest(codes, 1e-6F, [&](std::size_t j, float value, std::vector<float>& sums) {
        sums[j] += value;
        if (const auto parent = forest.getParent(j))
            sums[*parent] -= value;
    });
}

SparseMatrix computePathCodes(const SparseMatrix& paths, const Forest& forest) {
    return spreadOverForest(paths, 0, [&](std::size_t j, float weight, std::vector<float>& sums) {
        for (std::optional node = j; node; node = forest.getParent(*node))
            sums[*node] += weight;
    });
}

void blendWithParentAtom(PaddedMatrix& dictionary, std::size_t atom, const Forest& forest, const RowSource& source) {
    if (const auto parent = forest.getParent(atom)) {
        std::ranges::transform(dictionary.getRow(atom), dictionary.getRow(*parent), dictionary[atom], std::plus());
        scaleViewsToUnit(dictionary[atom], source);
    }
}

} // namespace sparselens
