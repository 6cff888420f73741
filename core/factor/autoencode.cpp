#include "core/factor/autoencode.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/data/autoencoder.h"
#include "core/data/eigen.h"
#include "core/numeric/products.h"
#include "core/numeric/vector_moments.h"

#include <fmt/format.h>

#include <cmath>
#include <mutex>

namespace sparselens {
namespace {

/// Computes the codes of blocks of preprocessed rows. Thread-safe.
class LatentEncoder {
public:
    explicit LatentEncoder(const Autoencoder& autoencoder) : autoencoder_(autoencoder) {
        const std::size_t width = autoencoder.getWidth();
        const std::size_t latentCount = autoencoder.encoder.getRowCount();
        for (std::size_t first = 0; first < latentCount; first += sliceLatents) {
            PaddedMatrix& slice = slices_.emplace_back(width + 2, std::min(sliceLatents, latentCount - first));
            for (std::size_t k = 0; k < slice.getColumnCount(); ++k) {
                for (std::size_t j = 0; j < width + 2; ++j)
                    slice[j][k] = autoencoder.encoder(first + k, j);
                slice[width + 1][k] = std::max(slice[width + 1][k], 0.0F);
            }
        }
    }

    [[nodiscard]] SparseMatrix encode(const Matrix& rows) const {
        const std::size_t width = rows.getColumnCount();
        std::vector<Candidates> candidates(rows.getRowCount());
        PaddedMatrix products(rows.getRowCount(), sliceLatents);
        for (std::size_t s = 0; s < slices_.size(); ++s) {
            const PaddedMatrix& slice = slices_[s];
            kernels::multiply({rows.getRowCount(), width, slice.getColumnCount()}, {rows.data(), width},
                              slice.getView(0), products.getView(0), kernels::Write::Replace);
            for (std::size_t i = 0; i < rows.getRowCount(); ++i)
                collectCandidates(products[i], slice, s * sliceLatents, candidates[i]);
        }
        SparseMatrix codes;
        codes.width = autoencoder_.encoder.getRowCount();
        for (Candidates& row : candidates) {
            if (autoencoder_.selection == Autoencoder::Selection::TopK)
                keepLargest(row);
            std::ranges::sort(row.latents, {}, &Latent::index);
            for (const auto [index, value] : row.latents) {
                codes.columns.push_back(index);
                codes.values.push_back(value);
            }
            codes.offsets.push_back(codes.values.size());
        }
        return codes;
    }

private:
    static constexpr std::size_t sliceLatents = 192;

    struct Latent {
        std::uint32_t index;
        float value;
    };
    struct Candidates {
        std::vector<Latent> latents;
        float minValue = 0; ///< A later latent must exceed this.
    };

    void collectCandidates(const float* products, const PaddedMatrix& slice, std::size_t first, Candidates& row) const {
        const std::span biases = slice.getRow(slice.getRowCount() - 2);
        const float* thresholds = slice[slice.getRowCount() - 1];
        const bool isGrouped = autoencoder_.selection == Autoencoder::Selection::GroupMax;
        const std::size_t groupSize = isGrouped ? autoencoder_.encoder.getRowCount() / autoencoder_.k : 1;
        const float minValue = row.minValue;
        for (std::size_t k = 0; k < biases.size(); ++k) {
            const Latent latent{std::uint32_t(first + k), products[k] + biases[k]};
            if (!(latent.value > std::max(thresholds[k], minValue)))
                continue;
            if (!isGrouped || row.latents.empty() || row.latents.back().index / groupSize != latent.index / groupSize)
                row.latents.push_back(latent);
            else if (latent.value > row.latents.back().value)
                row.latents.back() = latent;
        }
        if (autoencoder_.selection == Autoencoder::Selection::TopK && row.latents.size() >= 2 * autoencoder_.k)
            keepLargest(row);
    }

    /// Of equal values, the lower index is kept.
    void keepLargest(Candidates& row) const {
        if (row.latents.size() <= autoencoder_.k)
            return;
        std::ranges::nth_element(row.latents, row.latents.begin() + std::ptrdiff_t(autoencoder_.k - 1), {},
                                 [](Latent latent) { return std::pair(-latent.value, latent.index); });
        row.latents.resize(autoencoder_.k);
        row.minValue = row.latents.back().value;
    }

    const Autoencoder& autoencoder_;
    std::vector<PaddedMatrix> slices_; ///< Consecutive rows of the encoder, transposed.
};

double computeSquaredError(const Model& model, SparseRow code, std::span<const float> original) {
    std::vector<float> decoded(original.size());
    for (std::size_t k = 0; k < code.size(); ++k)
        asEigen(std::span(decoded)) += code.values[k] * asEigen(model.dictionary.getRow(code.columns[k]));
    model.getAutoencoder()->postprocess(original, decoded);
    return (asEigen(std::span(decoded)) - asEigen(original)).cast<double>().squaredNorm();
}

} // namespace

Fitted applyAutoencoder(const Model& model, const EncodeInput& input, const TaskContext& task) {
    constexpr std::size_t blockRows = 192;
    const Autoencoder& autoencoder = *model.getAutoencoder();
    const Embedding& vectors = *input.vectors;
    const std::size_t rowCount = vectors.getRowCount();
    checkAvailableMemory(2 * sizeof(float) * double(autoencoder.encoder.getValues().size()), "the autoencoder",
                         "use a checkpoint with fewer latents");
    const LatentEncoder encoder(autoencoder);
    std::vector<SparseMatrix> blocks((rowCount + blockRows - 1) / blockRows);
    std::vector<VectorMoments> moments(blocks.size());
    std::vector<double> errors(rowCount);
    std::mutex progressMutex;
    std::size_t doneCount = 0;
    forEachBlockInParallel(rowCount, blockRows, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        Matrix originals(end - begin, autoencoder.getWidth());
        for (std::size_t i = begin; i < end; ++i)
            vectors.copyRow(i, originals.getRow(i - begin));
        Matrix rows = originals;
        for (std::size_t i = 0; i < rows.getRowCount(); ++i)
            autoencoder.preprocess(rows.getRow(i));
        const SparseMatrix& codes = blocks[begin / blockRows] = encoder.encode(rows);
        for (std::size_t i = 0; i < rows.getRowCount(); ++i) {
            moments[begin / blockRows].add(originals.getRow(i));
            errors[begin + i] = computeSquaredError(model, codes.getRow(i), originals.getRow(i));
        }
        const std::scoped_lock lock(progressMutex);
        task.report("Encoding", double(doneCount += end - begin) / double(rowCount));
    });
    if (const auto overflow = std::ranges::find_if_not(errors, [](double error) { return std::isfinite(error); });
        overflow != errors.end())
        throw Error(input.name, fmt::format("row {}", overflow - errors.begin() + 1), "its code overflows float32");

    SparseMatrix codes;
    codes.width = model.dictionary.getRowCount();
    for (SparseMatrix& block : blocks) {
        for (std::size_t i = 0; i < block.getRowCount(); ++i)
            codes.appendRow(block.getRow(i));
        block = {};
    }
    const double squaredError = std::ranges::fold_left(errors, 0.0, std::plus());
    const double variation = sumSquaredDeviations(moments);
    Fitted encoded{model, collectModelWarnings(codes)};
    encoded.model.objective = squaredError / double(2 * rowCount);
    encoded.model.fvu = variation > 0 ? std::optional(squaredError / variation) : std::nullopt;
    encoded.model.trace = {{.objective = encoded.model.objective, .sparsity = codes.computeSparsity()}};
    encoded.model.codes = std::make_shared<const Embedding>(vectors.getRowInfo(), std::move(codes));
    return encoded;
}

} // namespace sparselens
