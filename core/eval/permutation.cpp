#include "core/eval/permutation.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/data/eigen.h"
#include "core/numeric/correlation.h"
#include "core/numeric/products.h"

namespace sparselens {

Matrix computePermutedCorrelations(const Rdm& model, const DoubleMatrix& participantRanks,
                                   std::span<const std::uint32_t> cells, std::size_t permutations, std::uint64_t seed,
                                   const TaskContext& task) {
    const std::size_t items = model.items->size();
    const PaddedMatrix ranks =
        makePaddedMatrix(getSquare(SortedValues(model.distances).computeStandardizedRanks(), items));
    const PaddedMatrix participants = makePaddedMatrix(participantRanks);
    Matrix correlations(1 + permutations, participants.getRowCount());
    const std::size_t blockSize = std::max<std::size_t>(200'000 / model.distances.size(), 1);
    forEachBlockInParallel(correlations.getRowCount(), blockSize, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        std::vector<float> permuted(model.distances.size());
        for (std::size_t draw = begin; draw < end; ++draw) {
            std::vector<std::uint32_t> order = Random(seed, draw).drawPermutation(items);
            if (draw == 0)
                std::ranges::sort(order);
            float* out = permuted.data();
            for (std::size_t i = 0; i < items; ++i) {
                const float* row = ranks[order[i]];
                for (std::size_t j = i + 1; j < items; ++j)
                    *out++ = row[order[j]];
            }
            if (cells.size() < permuted.size()) {
                std::ranges::transform(cells, permuted.begin(), [&](std::uint32_t cell) { return permuted[cell]; });
                auto kept = asEigen(std::span(permuted).first(cells.size()));
                kept.array() -= kept.mean();
                kept.normalize();
            }
            for (std::size_t p = 0; p < participants.getRowCount(); ++p)
                correlations(draw, p) = kernels::dot(permuted.data(), participants[p], cells.size());
        }
    });
    return correlations;
}

double computePermutationPValue(const Matrix& permuted, std::span<const std::size_t> participants) {
    const auto meanIn = [&](std::size_t draw) {
        double sum = 0;
        for (const std::size_t participant : participants)
            sum += permuted(draw, participant);
        return sum / double(participants.size());
    };
    const double observed = meanIn(0) - 1e-7; // Ties count against the model, also after rounding.
    std::size_t asGood = 0;
    for (std::size_t draw = 0; draw < permuted.getRowCount(); ++draw)
        asGood += meanIn(draw) >= observed;
    return double(asGood) / double(permuted.getRowCount());
}

} // namespace sparselens
