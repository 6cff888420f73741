#include "core/eval/diagnostics/column_correlations.h"

#include "core/base/error.h"
#include "core/base/index_lists.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/numeric/products.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sparselens {

/// One of the two spaces, on the words that both have.
struct MatchedSide {
    const Embedding& vectors;
    std::vector<std::size_t> rows = {};
    std::vector<double> means = std::vector<double>(vectors.getDimensionCount());
    std::vector<double> scales = means; ///< The inverse roots of the centred sums of squares; 0 for a constant column.
    std::vector<float> standardZeros = {};
    IndexSet allColumns = makeIndexRange(vectors.getDimensionCount());

    /// Valid until this thread's next call.
    [[nodiscard]] SparseRow getEntries(std::size_t word) const {
        thread_local std::vector<float> buffer;
        return vectors.getSparse() ? vectors.getSparse()->getRow(rows[word])
                                   : SparseRow{allColumns, vectors.getDenseRows(rows[word], 1, buffer)};
    }

    /// The value after standardising its column to zero mean and unit norm.
    [[nodiscard]] float standardizeValue(std::size_t column, float value) const {
        return float((value - means[column]) * scales[column]);
    }

    void measure() {
        for (std::size_t word = 0; word < rows.size(); ++word) {
            const auto [columns, values] = getEntries(word);
            for (std::size_t k = 0; k < columns.size(); ++k) {
                means[columns[k]] += values[k];
                scales[columns[k]] += double(values[k]) * values[k];
            }
        }
        for (std::size_t j = 0; j < means.size(); ++j) {
            means[j] /= double(rows.size());
            const double centred = scales[j] - means[j] * means[j] * double(rows.size());
            scales[j] = centred > 1e-10 * scales[j] ? 1 / std::sqrt(centred) : 0;
            standardZeros.push_back(standardizeValue(j, 0));
        }
    }

    [[nodiscard]] double computeDensity() const {
        return vectors.getSparse() ? 1 - vectors.getSparse()->computeSparsity() : 1;
    }

    void copyStandardRow(std::size_t word, std::span<float> out) const {
        std::ranges::copy(standardZeros, out.begin());
        const auto [columns, values] = getEntries(word);
        for (std::size_t k = 0; k < columns.size(); ++k)
            out[columns[k]] = standardizeValue(columns[k], values[k]);
    }

    /// Writes the `dimensions` of each word from `first` on to a column of `out`.
    void copyStandardColumns(std::size_t first, std::size_t count, IndexSpan dimensions, PaddedMatrix& out) const {
        std::vector<float> values(standardZeros.size());
        for (std::size_t word = 0; word < count; ++word) {
            copyStandardRow(first + word, values);
            for (std::size_t i = 0; i < dimensions.size(); ++i)
                out[i][word] = values[dimensions[i]];
        }
    }
};

namespace {

constexpr std::size_t minMatchedWords = 10;

/// Visits only the pairs of non-zeros. `columns` is the left side's transpose, and `partners` has the right side's
/// entries for each of its rows.
DoubleMatrix computeSparseCorrelations(const MatchedSide& left, const MatchedSide& right, const SparseMatrix& columns,
                                       std::span<const SparseRow> partners, IndexSpan dimensions,
                                       const TaskContext& task) {
    DoubleMatrix correlations{dimensions.size(), right.means.size()};
    forEachBlockInParallel(correlations.rows, 16, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        for (std::size_t row = begin; row < end; ++row) {
            const std::size_t i = dimensions[row];
            const std::span<double> sums = correlations.getRow(row);
            const SparseRow column = columns.getRow(i);
            for (std::size_t k = 0; k < column.size(); ++k) {
                const SparseRow other = partners[column.columns[k]];
                for (std::size_t m = 0; m < other.size(); ++m)
                    sums[other.columns[m]] += double(column.values[k]) * other.values[m];
            }
            const double leftSum = left.means[i] * double(left.rows.size());
            for (std::size_t j = 0; j < sums.size(); ++j)
                sums[j] = (sums[j] - leftSum * right.means[j]) * left.scales[i] * right.scales[j];
        }
    });
    return correlations;
}

/// Multiplies blocks of words in single precision, and sums them in double, in partitions that depend only on the
/// shape.
DoubleMatrix computeDenseCorrelations(const MatchedSide& left, const MatchedSide& right, IndexSpan dimensions,
                                      const TaskContext& task) {
    constexpr std::size_t blockWords = 240;
    const std::size_t height = dimensions.size();
    const std::size_t width = right.means.size();
    const std::size_t parts = std::clamp<std::size_t>((1 << 22) / (height * width), 1, 8);
    const std::size_t partWords = (left.rows.size() + parts - 1) / parts;
    std::vector<DoubleMatrix> sums(parts, {height, width});
    forEachBlockInParallel(left.rows.size(), partWords, [&](std::size_t begin, std::size_t end) {
        DoubleMatrix& sum = sums[begin / partWords];
        PaddedMatrix leftColumns(height, blockWords);
        PaddedMatrix rightRows(blockWords, width);
        PaddedMatrix product(height, width);
        for (std::size_t first = begin; first < end; first += blockWords) {
            task.throwIfCancelled();
            const std::size_t count = std::min(blockWords, end - first);
            left.copyStandardColumns(first, count, dimensions, leftColumns);
            for (std::size_t k = 0; k < count; ++k)
                right.copyStandardRow(first + k, rightRows.getRow(k));
            forEachBlockInParallel(height, 240, [&](std::size_t top, std::size_t bottom) {
                kernels::multiply({bottom - top, count, width}, leftColumns.getView(top), rightRows.getView(0),
                                  product.getView(top), kernels::Write::Replace);
                for (std::size_t i = top; i < bottom; ++i)
                    std::transform(sum.getRow(i).begin(), sum.getRow(i).end(), product[i], sum.getRow(i).begin(),
                                   std::plus());
            });
        }
    });
    return computeTotal(std::move(sums));
}

} // namespace

struct ColumnCorrelator::Sides {
    std::array<MatchedSide, 2> both;
    std::optional<SparseMatrix> leftColumns = {}; ///< Set if only the non-zeros are multiplied.
    std::vector<SparseRow> partners = {};
};

ColumnCorrelator::ColumnCorrelator(const Embedding& left, const Embedding& right)
    : sides_(std::make_unique<Sides>(std::array{MatchedSide{left}, MatchedSide{right}})) {
    const bool isAligned = left.words() == right.words();
    if (!isAligned) {
        checkUniqueWords(left.words(), "the first model");
        checkUniqueWords(right.words(), "the second model");
    }
    std::array<MatchedSide, 2>& sides = sides_->both;
    for (std::size_t row = 0; row < left.getRowCount(); ++row) {
        if (const std::optional<std::size_t> other = isAligned ? row : right.words().find(left.words()[row])) {
            sides[0].rows.push_back(row);
            sides[1].rows.push_back(*other);
        }
    }
    const std::size_t words = sides[0].rows.size();
    if (words < minMatchedWords) {
        throw Error(fmt::format("the two spaces share {}, and at least {} are required: one has {}, the other {}",
                                formatCount(words, "word"), minMatchedWords, left.words().formatSample(),
                                right.words().formatSample()));
    }
    forEachBlockInParallel(sides.size(), 1, [&](std::size_t side, std::size_t /*end*/) { sides[side].measure(); });

    // A sparse product of two entries costs about 100 times one in a dense block.
    if (sides[0].computeDensity() * sides[1].computeDensity() < 0.01 && left.getSparse() && right.getSparse()) {
        sides_->leftColumns = left.getSparse()->getTranspose();
        sides_->partners.resize(left.getRowCount());
        for (std::size_t word = 0; word < words; ++word)
            sides_->partners[sides[0].rows[word]] = sides[1].getEntries(word);
    }
}

ColumnCorrelator::~ColumnCorrelator() = default;

std::size_t ColumnCorrelator::getWordCount() const {
    return sides_->both[0].rows.size();
}

DoubleMatrix ColumnCorrelator::correlate(IndexSpan leftDimensions, const TaskContext& task) const {
    const auto& [left, right] = sides_->both;
    DoubleMatrix values = sides_->leftColumns ? computeSparseCorrelations(left, right, *sides_->leftColumns,
                                                                          sides_->partners, leftDimensions, task)
                                              : computeDenseCorrelations(left, right, leftDimensions, task);
    for (double& value : values.values)
        value = std::clamp(value, -1.0, 1.0);
    return values;
}

void ColumnCorrelator::forEachRow(const std::function<void(std::size_t, std::span<const double>)>& visit,
                                  const TaskContext& task) const {
    const auto& [left, right] = sides_->both;
    // Each dense block reads all of the right side again, so dense blocks are larger.
    const std::size_t blockSize =
        std::max<std::size_t>((sides_->leftColumns ? 1 << 21 : 1 << 24) / right.means.size(), 32);
    for (std::size_t first = 0; first < left.allColumns.size(); first += blockSize) {
        const DoubleMatrix block = correlate(
            std::span(left.allColumns).subspan(first, std::min(blockSize, left.allColumns.size() - first)), task);
        forEachBlockInParallel(block.rows, 16, [&](std::size_t begin, std::size_t end) {
            for (std::size_t row = begin; row < end; ++row)
                visit(first + row, block.getRow(row));
        });
    }
}

} // namespace sparselens
