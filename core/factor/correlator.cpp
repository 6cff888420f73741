#include "core/factor/correlator.h"

#include "core/base/parallel.h"
#include "core/numeric/products.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sparselens {
namespace {

/// The typical error of a rounded dot product, relative to the product of the two norms.
constexpr float relativeRoundingError = 0.41F / kernels::maxRoundedNorm;

} // namespace

Correlator::Correlator(const RowSource& source, std::size_t atoms)
    : source_(source), transpose_(source.getWidth(), atoms) {
    const auto [lightest, heaviest] = std::ranges::minmax(source.getViews(), {}, &ViewColumns::weight);
    roundingError_ = relativeRoundingError * source.getMaxReach() * heaviest.weight / lightest.weight;
}

Precision Correlator::choosePrecision(float violation) const {
    return violation > 10 * roundingError_ ? Precision::Rounded : Precision::Full;
}

void Correlator::setDictionary(const PaddedMatrix& dictionary, Precision precision, const TaskContext& task) {
    precision_ = precision;
    float longestSquare = 1e-20F;
    for (std::size_t j = 0; precision == Precision::Rounded && j < dictionary.getRowCount(); ++j) {
        float square = 0;
        for (const ViewColumns& view : source_.getViews())
            square += view.weight * view.weight *
                      kernels::dot(dictionary[j] + view.first, dictionary[j] + view.first, view.width);
        longestSquare = std::max(longestSquare, square);
    }
    unit_ = std::sqrt(longestSquare) / kernels::maxRoundedNorm;

    forEachBlockInParallel(dictionary.getRowCount(), floatsPerCacheLine, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        for (const ViewColumns& view : source_.getViews()) {
            const std::size_t length =
                precision == Precision::Rounded ? kernels::getPackedPairCount(view.width) : view.width;
            PaddedMatrix atoms(end - begin, length);
            for (std::size_t j = begin; j < end; ++j) {
                const float* atom = dictionary[j] + view.first;
                float* out = atoms[j - begin];
                if (precision == Precision::Rounded)
                    kernels::roundToPairs(atom, view.width, view.weight / unit_, out);
                else
                    std::transform(atom, atom + length, out, [&](float value) { return view.weight * value; });
            }
            for (std::size_t k = 0; k < length; ++k) {
                for (std::size_t j = begin; j < end; ++j)
                    transpose_[view.first + k][j] = atoms[j - begin][k];
            }
        }
    });
}

void Correlator::correlate(Strided<const float> rows, std::size_t count, std::span<const std::size_t> views,
                           Strided<float> out) const {
    if (precision_ == Precision::Rounded) {
        RoundedRows rounded(source_, count);
        for (std::size_t i = 0; i < count; ++i)
            rounded.set(i, rows[i], source_);
        return correlate(rounded, 0, count, views, out);
    }
    auto write = kernels::Write::Replace;
    for (const std::size_t v : views) {
        const ViewColumns& view = source_.getViews()[v];
        kernels::multiply({count, view.width, transpose_.getColumnCount()}, rows.getView(0, view.first),
                          transpose_.getView(view.first), out, std::exchange(write, kernels::Write::Add));
    }
}

void Correlator::correlate(const RoundedRows& rows, std::size_t first, std::size_t count,
                           std::span<const std::size_t> views, Strided<float> out) const {
    auto write = kernels::Write::Replace;
    for (const std::size_t v : views) {
        const ViewColumns& view = source_.getViews()[v];
        std::array<float, maxRows> factors{};
        for (std::size_t i = 0; i < count; ++i)
            factors[i] = rows.getUnits(v)[first + i] * unit_;
        kernels::multiplyRounded({count, kernels::getPackedPairCount(view.width), transpose_.getColumnCount()},
                                 rows.getPairs(v).getView(first), factors.data(), transpose_.getView(view.first), out,
                                 std::exchange(write, kernels::Write::Add));
    }
}

} // namespace sparselens
