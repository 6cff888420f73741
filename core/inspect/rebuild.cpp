#include "core/inspect/rebuild.h"

#include "core/data/autoencoder.h"
#include "core/data/eigen.h"
#include "core/inspect/dimensions.h"

namespace sparselens {
namespace {

/// Files list frequent words first, and rare neighbours are not useful in teaching.
constexpr std::size_t maxNeighbourRows = 30'000;
constexpr std::size_t visibleNeighbours = 4;

} // namespace

std::optional<WordReconstruction> reconstructWord(const Model& model, std::size_t view, const Embedding& dense,
                                                  std::string_view word, const TaskContext& task) {
    const std::optional<std::size_t> codeRow = model.codes->words().find(word);
    const std::optional<std::size_t> denseRow = dense.words().find(word);
    if (!codeRow || !denseRow)
        return std::nullopt;
    const std::size_t firstColumn = model.getFirstColumn(view);
    const auto readNormalized = [&](std::size_t row, std::span<float> out) {
        dense.copyRow(row, out);
        model.views[view].normalizer.apply(out);
    };

    WordReconstruction rebuilt{std::vector<float>(dense.getDimensionCount()), {}};
    readNormalized(*denseRow, rebuilt.target);
    const Ranking dimensions = listWordDimensions(*model.codes, *codeRow);
    Matrix directions(dimensions.size(), dense.getDimensionCount());
    std::vector<float> sum(dense.getDimensionCount());
    for (const Scored& dimension : dimensions) {
        asEigen(std::span(sum)) +=
            dimension.value * asEigen(model.dictionary.getRow(dimension.index).subspan(firstColumn, sum.size()));
        std::vector<float> decoded = sum;
        if (const Autoencoder* autoencoder = model.getAutoencoder())
            autoencoder->postprocess(rebuilt.target, decoded);
        auto direction = asEigen(directions.getRow(rebuilt.stages.size()));
        direction = asEigen(std::span(decoded)).normalized();
        rebuilt.stages.push_back(
            {dimension, decoded, direction.dot(asEigen(std::span(rebuilt.target)).normalized()), {}});
    }

    std::vector<Best> nearest(dimensions.size(), Best(visibleNeighbours));
    std::vector<float> other(dense.getDimensionCount());
    const auto addCandidate = [&](std::size_t row) {
        task.throwIfCancelled();
        readNormalized(row, other);
        asEigen(std::span(other)).normalize();
        for (std::size_t stage = 0; stage < nearest.size(); ++stage)
            nearest[stage].insert({row, asEigen(directions.getRow(stage)).dot(asEigen(std::span(other)))});
    };
    for (std::size_t row = 0; row < std::min(dense.getRowCount(), maxNeighbourRows); ++row)
        addCandidate(row);
    if (*denseRow >= maxNeighbourRows)
        addCandidate(*denseRow);
    for (std::size_t stage = 0; stage < nearest.size(); ++stage)
        rebuilt.stages[stage].nearest = listWords(dense.words(), nearest[stage].take(), visibleNeighbours);
    return rebuilt;
}

} // namespace sparselens
