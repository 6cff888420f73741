#include "core/factor/residual_update.h"

#include "core/base/parallel.h"
#include "core/factor/slice_sweep.h"
#include "core/numeric/products.h"

#include <algorithm>
#include <cmath>

namespace sparselens {
namespace {

/// The codes of the rows that have a view, transposed.
SparseMatrix transposeViewCodes(const SparseMatrix& codes, IndexSpan rows, const RowSource& source, std::size_t view) {
    if (source.getViewSets().size() == 1)
        return codes.getTranspose();
    SparseMatrix present{.width = codes.width, .columns = {}, .values = {}};
    for (std::size_t i = 0; i < rows.size(); ++i)
        present.appendRow(source.hasView(source.getViewSet(rows[i]), view) ? codes.getRow(i) : SparseRow{});
    return present.getTranspose();
}

/// Adds a batch to `usage`, and returns each atom's damping.
std::vector<float> recordUsage(const SparseMatrix& codes, float damping, float decay, std::span<AtomUsage> usage) {
    std::vector<float> curvatures(usage.size());
    double total = 0;
    for (std::size_t k = 0; k < codes.values.size(); ++k) {
        curvatures[codes.columns[k]] += codes.values[k] * codes.values[k];
        total += codes.values[k] * codes.values[k];
    }
    // Keeps an atom from overfitting the first few rows that use it.
    const auto minDamping = float(damping * total / double(usage.size()));
    std::vector<float> dampings(usage.size());
    for (std::size_t j = 0; j < usage.size(); ++j) {
        dampings[j] = decay * usage[j].curvature + minDamping;
        usage[j] = {decay * usage[j].curvature + curvatures[j],
                    curvatures[j] > 0 ? 0 : usage[j].idleRows + std::uint32_t(codes.getRowCount())};
    }
    return dampings;
}

} // namespace

ResidualUpdater::ResidualUpdater(const RowSource& source) : source_(source) {
    for (std::size_t v = 0; v < source.getViews().size(); ++v) {
        const ViewColumns& view = source.getViews()[v];
        for (std::size_t k = 0; k < view.width; k += kernels::sliceWidth)
            slices_.push_back({v, view.first + k, std::min(kernels::sliceWidth, view.width - k)});
    }
}

Matrix ResidualUpdater::computeResiduals(const PaddedMatrix& dictionary, IndexSpan rows, const SparseMatrix& codes,
                                         const TaskContext& task) {
    if (residuals_.getColumnCount() < rows.size() * kernels::sliceWidth)
        residuals_ = PaddedMatrix(slices_.size(), rows.size() * kernels::sliceWidth);
    Matrix products(source_.getViews().size(), codes.values.size());
    forEachBlockInParallel(rows.size(), 48, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        PaddedMatrix buffer(1, source_.getWidth());
        float* residual = buffer[0];
        source_.prefetch(rows.subspan(begin, end - begin));
        for (std::size_t i = begin; i < end; ++i) {
            source_.read(rows[i], residual);
            source_.subtractReconstruction(codes.getRow(i), dictionary, source_.getViewSet(rows[i]), residual);
            for (std::size_t s = 0; s < slices_.size(); ++s)
                std::copy_n(residual + slices_[s].firstColumn, getPaddedLength(slices_[s].width),
                            residuals_[s] + i * kernels::sliceWidth);
            for (std::size_t v = 0; v < products.getRowCount(); ++v) {
                const ViewColumns& view = source_.getViews()[v];
                for (std::size_t k = codes.offsets[i]; k < codes.offsets[i + 1]; ++k)
                    products(v, k) = kernels::dot(residual + view.first, dictionary[codes.columns[k]] + view.first,
                                                  getPaddedLength(view.width));
            }
        }
    });
    return products;
}

void ResidualUpdater::improveDictionary(PaddedMatrix& dictionary, IndexSpan rows, const SparseMatrix& codes,
                                        float damping, float decay, std::span<AtomUsage> usage,
                                        const TaskContext& task) {
    const std::vector<ViewColumns>& views = source_.getViews();
    const std::size_t atomCount = dictionary.getRowCount();
    const Matrix products = computeResiduals(dictionary, rows, codes, task);
    const std::vector<float> dampings = recordUsage(codes, damping, decay, usage);
    const auto computeSquare = [&](std::size_t atom, std::size_t v) {
        const float* values = dictionary[atom] + views[v].first;
        return kernels::dot(values, values, getPaddedLength(views[v].width));
    };

    std::vector<SparseMatrix> rowsByAtom;
    std::vector<std::vector<kernels::AtomStep>> steps;
    for (std::size_t v = 0; v < views.size(); ++v) {
        const SparseMatrix& users = rowsByAtom.emplace_back(transposeViewCodes(codes, rows, source_, v));
        std::vector<kernels::AtomStep>& viewSteps = steps.emplace_back(atomCount);
        // The Lagrange multiplier of an active norm constraint cancels the gradient's component along the atom.
        for (std::size_t k = 0; k < codes.values.size(); ++k)
            viewSteps[codes.columns[k]].multiplier += codes.values[k] * products(v, k);
        forEachBlockInParallel(atomCount, 256, [&](std::size_t begin, std::size_t end) {
            for (std::size_t j = begin; j < end; ++j) {
                auto& [step, multiplier] = viewSteps[j];
                multiplier = multiplier > 0 && computeSquare(j, v) > 0.998F ? multiplier : 0;
                const std::span<const float> values = users.getRow(j).values;
                step =
                    1 / std::max(kernels::dot(values.data(), values.data(), values.size()) + dampings[j] + multiplier,
                                 1e-30F);
            }
        });
    }
    forEachBlockInParallel(slices_.size(), 1, [&](std::size_t s, std::size_t /*end*/) {
        task.throwIfCancelled();
        const auto [view, firstColumn, width] = slices_[s];
        kernels::sweepSlice(rowsByAtom[view], steps[view].data(), dictionary.getView(0, firstColumn), width,
                            residuals_[s]);
    });

    forEachBlockInParallel(atomCount, 128, [&](std::size_t begin, std::size_t end) {
        for (std::size_t j = begin; j < end; ++j) {
            for (std::size_t v = 0; v < views.size(); ++v) {
                float* atom = dictionary[j] + views[v].first;
                if (const float square = computeSquare(j, v); square > (steps[v][j].multiplier > 0 ? 0 : 1))
                    kernels::mix(1 / std::sqrt(square), atom, 0, atom, views[v].width, atom);
            }
        }
    });
}

} // namespace sparselens
