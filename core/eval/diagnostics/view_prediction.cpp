#include "core/eval/diagnostics/view_prediction.h"

#include "core/base/error.h"
#include "core/data/eigen.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

/// The noise variance of a column, as a fraction of the model's mean column variance. Held-out words are predicted
/// about equally well from 0.1 to 1.
constexpr double noiseFraction = 0.3;
constexpr std::size_t maxSampledCodes = 20'000;
/// The covariance of the specified view is factorised, in cubic time.
constexpr std::size_t maxSpecifiedColumns = 5000;

/// D_v^T
DoubleMatrix getViewColumns(const Model& model, std::size_t view) {
    DoubleMatrix columns{model.views.at(view).width, model.dictionary.getRowCount()};
    const std::size_t first = model.getFirstColumn(view);
    for (std::size_t atom = 0; atom < columns.columns; ++atom) {
        for (std::size_t j = 0; j < columns.rows; ++j)
            columns(j, atom) = model.dictionary(atom, first + j);
    }
    return columns;
}

/// The mean of a sample of the codes, as one row.
DoubleMatrix computeMeanCode(const SparseMatrix& codes) {
    DoubleMatrix mean{1, codes.width};
    const std::size_t count = std::min(codes.getRowCount(), maxSampledCodes);
    for (std::size_t sample = 0; sample < count; ++sample) {
        const SparseRow code = codes.getRow(sample * codes.getRowCount() / count);
        for (std::size_t k = 0; k < code.size(); ++k)
            mean(0, code.columns[k]) += code.values[k] / double(count);
    }
    return mean;
}

/// D_v^T C, where C is the covariance of the same sample. `meanRow` is the mean code's reconstruction in the view.
DoubleMatrix multiplyByCodeCovariance(const Model& model, std::size_t view, std::span<const double> meanRow,
                                      const TaskContext& task) {
    const SparseMatrix& codes = *model.codes->getSparse();
    const std::size_t count = std::min(codes.getRowCount(), maxSampledCodes);
    const auto width = Eigen::Index(meanRow.size());
    DoubleMatrix product{codes.width, meanRow.size()};
    for (std::size_t sample = 0; sample < count; ++sample) {
        task.throwIfCancelled();
        const SparseRow code = codes.getRow(sample * codes.getRowCount() / count);
        Eigen::RowVectorXd deviation = -Eigen::Map<const Eigen::RowVectorXd>(meanRow.data(), width);
        for (std::size_t k = 0; k < code.size(); ++k)
            deviation +=
                code.values[k] *
                asEigen(model.dictionary.getRow(code.columns[k]).subspan(model.getFirstColumn(view), meanRow.size()))
                    .cast<double>();
        for (std::size_t k = 0; k < code.size(); ++k)
            Eigen::Map<Eigen::RowVectorXd>(product.getRow(code.columns[k]).data(), width) +=
                code.values[k] / double(count) * deviation;
    }
    return product.getTranspose();
}

} // namespace

ViewPredictor::ViewPredictor(const Model& model, std::size_t from, std::size_t to, const TaskContext& task)
    : normalizer_(model.views.at(from).normalizer) {
    if (model.views[from].width > maxSpecifiedColumns)
        throw Error(fmt::format("a modality can be predicted from at most {} columns, got {}", maxSpecifiedColumns,
                                model.views[from].width));
    const DoubleMatrix meanCode = computeMeanCode(*model.codes->getSparse());
    const DoubleMatrix specified = getViewColumns(model, from);
    const DoubleMatrix requested = getViewColumns(model, to);
    fromMean_ = computeRowProducts(meanCode, specified).values;
    toMean_ = computeRowProducts(meanCode, requested).values;

    const DoubleMatrix withCodes = multiplyByCodeCovariance(model, from, fromMean_, task);
    DoubleMatrix covariance = computeRowProducts(withCodes, specified, task);
    double variance = 0;
    for (std::size_t j = 0; j < covariance.rows; ++j)
        variance += covariance(j, j) / double(std::min(specified.rows, specified.columns));
    for (std::size_t j = 0; j < covariance.rows; ++j)
        covariance(j, j) += noiseFraction * variance;
    weights_ = Cholesky(std::move(covariance)).solve(computeRowProducts(requested, withCodes, task));
}

Embedding ViewPredictor::predict(const Embedding& vectors, const TaskContext& task) const {
    constexpr std::size_t blockRows = 2048;
    Matrix predicted(vectors.getRowCount(), toMean_.size());
    std::vector<float> values(fromMean_.size());
    for (std::size_t first = 0; first < predicted.getRowCount(); first += blockRows) {
        DoubleMatrix block{std::min(blockRows, predicted.getRowCount() - first), values.size()};
        for (std::size_t i = 0; i < block.rows; ++i) {
            vectors.copyRow(first + i, values);
            normalizer_.apply(values);
            std::ranges::transform(values, fromMean_, block.getRow(i).begin(), std::minus());
        }
        const DoubleMatrix shifts = computeRowProducts(block, weights_, task);
        for (std::size_t i = 0; i < block.rows; ++i)
            std::ranges::transform(shifts.getRow(i), toMean_, predicted.getRow(first + i).begin(), std::plus());
    }
    return {vectors.getRowInfo(), std::move(predicted)};
}

Ranking rankByCentredCosine(const Embedding& vectors, const Normalizer& normalizer, std::span<const float> target,
                            const TaskContext& task) {
    std::vector<float> values(target.size());
    const auto read = [&](std::size_t row) {
        task.throwIfCancelled();
        vectors.copyRow(row, values);
        normalizer.apply(values);
        return asEigen(std::span(values));
    };
    Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(Eigen::Index(values.size()));
    for (std::size_t row = 0; row < vectors.getRowCount(); ++row)
        sum += read(row).cast<double>();
    const Eigen::RowVectorXf mean = (sum / double(vectors.getRowCount())).cast<float>();
    const Eigen::RowVectorXf direction = (asEigen(target) - mean).normalized();

    Ranking ranking;
    for (std::size_t row = 0; row < vectors.getRowCount(); ++row)
        ranking.push_back({row, (read(row) - mean).normalized().dot(direction)});
    std::ranges::sort(ranking, ranksBefore);
    return ranking;
}

} // namespace sparselens
