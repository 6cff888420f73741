#include "core/hypernym/pair_design.h"

#include "core/base/index_lists.h"
#include "core/base/parallel.h"
#include "core/numeric/products.h"

#include <algorithm>
#include <numeric>

namespace sparselens {
namespace {

constexpr std::size_t queryBlockSize = 32;

void addFeatureTerms(const PairExamples& examples, const PaddedMatrix& weights, std::span<float> margins) {
    const std::vector<std::uint32_t> features = makeIndexRange(examples.features.getRowCount());
    PaddedMatrix sums(1, margins.size());
    kernels::addRows({features, weights.getRow(weights.getRowCount() - 1).first(features.size())}, 1,
                     examples.features.getView(0), margins.size(), sums[0]);
    std::ranges::transform(margins, sums.getRow(0), margins.begin(), std::plus());
}

/// `byAttribute` is the sum of the rows of W for the query's attributes.
void addPairTerms(const PairExamples& examples, const SparseMatrix& candidateAttributes, const float* byAttribute,
                  std::span<float> margins) {
    for (std::size_t k = 0; examples.attributes.size() > 0 && k < margins.size(); ++k) {
        float margin = margins[k];
        for (const std::uint32_t j : candidateAttributes.getRow(examples.candidates[k]).columns)
            margin += byAttribute[j];
        margins[k] = margin;
    }
}

/// The first rows of `out` become left right, by slices of `right` that stay in the cache.
void multiplyBySlices(const SparseMatrix& left, const PaddedMatrix& right, std::size_t columnCount, PaddedMatrix& out) {
    const std::vector<std::uint32_t> rows = makeIndexRange(left.getRowCount());
    forEachBlockInParallel(columnCount, 64, [&](std::size_t begin, std::size_t end) {
        PaddedMatrix slice(left.width, end - begin);
        for (std::size_t i = 0; i < left.width; ++i)
            std::copy(right[i] + begin, right[i] + end, slice[i]);
        PaddedMatrix product(rows.size(), end - begin);
        kernels::addSparseProduct(left, rows, slice.getView(0), end - begin, product.getView(0), 0);
        for (const std::uint32_t i : rows)
            std::ranges::copy(product.getRow(i), out[i] + begin);
    });
}

/// outputs[q] = matrix inputs[q], with a vector lane for each q.
void multiplyEachVector(const SparseMatrix& matrix, std::span<const float* const> inputs,
                        std::span<float* const> outputs) {
    constexpr std::size_t tileRows = 64;
    PaddedMatrix columns(matrix.width, queryBlockSize);
    for (std::size_t first = 0; first < matrix.width; first += tileRows) {
        for (std::size_t q = 0; q < inputs.size(); ++q) {
            const Strided<float> target = columns.getView(0, q);
            for (std::size_t j = first; j < std::min(first + tileRows, matrix.width); ++j)
                *target[j] = inputs[q][j];
        }
    }
    PaddedMatrix sums(tileRows, queryBlockSize);
    for (std::size_t first = 0; first < matrix.getRowCount(); first += tileRows) {
        const std::size_t count = std::min(tileRows, matrix.getRowCount() - first);
        sums.setZero();
        for (std::size_t i = 0; i < count; ++i)
            kernels::addRows(matrix.getRow(first + i), 1, columns.getView(0), queryBlockSize, sums[i]);
        for (std::size_t q = 0; q < outputs.size(); ++q) {
            for (std::size_t i = 0; i < count; ++i)
                outputs[q][first + i] = sums[i][q];
        }
    }
}

} // namespace

std::vector<float> computePairMargins(const PairExamples& examples, const SparseMatrix& candidateAttributes,
                                      const PaddedMatrix& weights) {
    std::vector<float> margins(examples.candidates.size());
    addFeatureTerms(examples, weights, margins);
    PaddedMatrix byAttribute(1, weights.getColumnCount());
    kernels::addRows(examples.attributes, 1, weights.getView(0), weights.getColumnCount(), byAttribute[0]);
    addPairTerms(examples, candidateAttributes, byAttribute[0], margins);
    return margins;
}

PairDesign::PairDesign(std::span<const PairExamples> examples, const SparseMatrix& candidateAttributes,
                       std::size_t attributeCount, const TaskContext& task)
    : examples_(examples), candidateAttributes_(candidateAttributes), task_(task),
      byQuery_(examples.size(), std::max<std::size_t>(attributeCount, 1)) {
    queries_.width = shared_.width = attributeCount;
    for (const PairExamples& query : examples)
        queries_.appendRow(query.attributes);
    queriesByAttribute_ = queries_.getTranspose();
    const std::vector<std::uint32_t>& first = examples.front().candidates;
    if (attributeCount == 0 ||
        !std::ranges::all_of(examples, [&](const PairExamples& query) { return query.candidates == first; }))
        return;
    for (const std::uint32_t candidate : first)
        shared_.appendRow(candidateAttributes.getRow(candidate));
    std::ranges::fill(shared_.values, 1.0F);
    sharedByAttribute_ = shared_.getTranspose();
}

std::vector<PairDesign::Values> PairDesign::computeMargins(const PaddedMatrix& weights) {
    std::vector<Values> margins(examples_.size());
    sweep(&weights, [&](std::size_t q, const Values& values) { margins[q] = values; }, nullptr);
    return margins;
}

PaddedMatrix PairDesign::multiplyTransposed(const ValuesVisitor& fillValues) {
    PaddedMatrix total(queries_.width + 1, std::max(queries_.width, examples_.front().features.getRowCount()));
    sweep(nullptr, fillValues, &total);
    return total;
}

void PairDesign::multiplyByHessian(std::span<const Values> curvatures, const PaddedMatrix& weights, PaddedMatrix& out) {
    const auto scale = [&](std::size_t q, Values& values) {
        std::ranges::transform(values, curvatures[q], values.begin(), std::multiplies());
    };
    sweep(&weights, scale, &out);
}

void PairDesign::sweep(const PaddedMatrix* weights, const ValuesVisitor& visit, PaddedMatrix* out) {
    if (weights)
        multiplyBySlices(queries_, *weights, queries_.width, byQuery_);
    Matrix byFeature(examples_.front().features.getRowCount(), examples_.size());
    forEachBlockInParallel(examples_.size(), queryBlockSize, [&](std::size_t begin, std::size_t end) {
        task_.throwIfCancelled();
        std::vector<Values> block;
        for (std::size_t q = begin; q < end; ++q)
            block.emplace_back(examples_[q].candidates.size());
        if (weights)
            computePairTerms(begin, block);
        for (std::size_t q = begin; q < end; ++q) {
            Values& values = block[q - begin];
            if (weights)
                addFeatureTerms(examples_[q], *weights, values);
            visit(q, values);
            for (std::size_t f = 0; out && f < byFeature.getRowCount(); ++f)
                byFeature(f, q) = kernels::dot(examples_[q].features[f], values.data(), values.size());
        }
        if (out)
            sumByAttribute(begin, block);
    });
    if (!out)
        return;
    multiplyBySlices(queriesByAttribute_, byQuery_, queries_.width, *out);
    for (std::size_t f = 0; f < byFeature.getRowCount(); ++f)
        (*out)[queries_.width][f] = float(std::ranges::fold_left(byFeature.getRow(f), 0.0, std::plus()));
}

void PairDesign::computePairTerms(std::size_t firstQuery, std::span<Values> values) const {
    std::vector<const float*> inputs;
    std::vector<float*> outputs;
    for (std::size_t k = 0; k < values.size(); ++k) {
        inputs.push_back(byQuery_[firstQuery + k]);
        outputs.push_back(values[k].data());
    }
    if (shared_.getRowCount() > 0)
        return multiplyEachVector(shared_, inputs, outputs);
    for (std::size_t k = 0; k < values.size(); ++k)
        addPairTerms(examples_[firstQuery + k], candidateAttributes_, inputs[k], values[k]);
}

void PairDesign::sumByAttribute(std::size_t firstQuery, std::span<const Values> values) {
    std::vector<const float*> inputs;
    std::vector<float*> outputs;
    for (std::size_t k = 0; k < values.size(); ++k) {
        inputs.push_back(values[k].data());
        outputs.push_back(byQuery_[firstQuery + k]);
    }
    if (shared_.getRowCount() > 0)
        return multiplyEachVector(sharedByAttribute_, inputs, outputs);
    for (std::size_t k = 0; k < values.size(); ++k) {
        const PairExamples& query = examples_[firstQuery + k];
        std::fill_n(outputs[k], queries_.width, 0.0F);
        for (std::size_t h = 0; query.attributes.size() > 0 && h < query.candidates.size(); ++h) {
            for (const std::uint32_t j : candidateAttributes_.getRow(query.candidates[h]).columns)
                outputs[k][j] += inputs[k][h];
        }
    }
}

} // namespace sparselens
