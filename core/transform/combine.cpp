#include "core/transform/combine.h"

#include "core/base/parallel.h"
#include "core/data/alignment.h"

#include <algorithm>
#include <numeric>

namespace sparselens {
namespace {

Lexicon findWordsOutside(const Lexicon& words, std::span<const std::size_t> rows) {
    std::vector<char> isKept(words.size());
    for (const std::size_t row : rows)
        isKept[row] = 1;
    Lexicon lost;
    lost.reserve(std::ranges::count(isKept, 0));
    for (std::size_t row = 0; row < words.size(); ++row) {
        if (!isKept[row] && (!words.hasRepeats() || words.findExactly(words[row]) == row))
            lost.append(words[row]);
    }
    return lost;
}

SparseMatrix makeSparseConcatenation(std::span<const SourceSpace> spaces, const SharedWords& shared,
                                     std::size_t width) {
    SparseMatrix joined;
    joined.width = width;
    for (std::size_t word = 0; word < shared.words.size(); ++word) {
        std::size_t offset = 0;
        for (std::size_t s = 0; s < spaces.size(); offset += spaces[s++].vectors->getDimensionCount()) {
            const SparseRow row = spaces[s].vectors->getSparse()->getRow(shared.rows[s][word]);
            for (std::size_t k = 0; k < row.size(); ++k) {
                if (const auto value = float(spaces[s].weight * row.values[k]); value != 0) {
                    joined.columns.push_back(std::uint32_t(offset + row.columns[k]));
                    joined.values.push_back(value);
                }
            }
        }
        joined.offsets.push_back(joined.values.size());
    }
    return joined;
}

} // namespace

SharedWords findSharedWords(std::span<const SourceSpace> spaces) {
    std::vector<const Lexicon*> lexicons;
    std::vector<std::string> names;
    for (const SourceSpace& space : spaces) {
        lexicons.push_back(&space.vectors->words());
        names.push_back(space.name);
    }
    Alignment alignment = alignLexicons(lexicons, names, Coverage::Shared);
    SharedWords shared{std::move(alignment.words), {}, {}};
    for (std::size_t s = 0; s < spaces.size(); ++s) {
        shared.rows.emplace_back(alignment.rows[s].begin(), alignment.rows[s].end());
        shared.lost.push_back(findWordsOutside(*lexicons[s], shared.rows[s]));
    }
    return shared;
}

Embedding concatenateSpaces(std::span<const SourceSpace> spaces, const SharedWords& shared, const TaskContext& task) {
    task.report("Joining", std::nullopt);
    std::size_t width = 0;
    for (const SourceSpace& space : spaces)
        width += space.vectors->getDimensionCount();
    const auto staysSparse = [](const SourceSpace& space) {
        return space.vectors->getSparse() && space.normalization == Normalization::None;
    };
    std::vector<const RowInfo*> sources;
    for (const SourceSpace& space : spaces)
        sources.push_back(space.vectors->getRowInfo().get());
    RowInfo rows = mergeRowInfo(shared.words, sources, shared.rows);
    if (std::ranges::all_of(spaces, staysSparse))
        return {std::move(rows), makeSparseConcatenation(spaces, shared, width)};

    Matrix joined(shared.words.size(), width);
    std::size_t offset = 0;
    for (std::size_t s = 0; s < spaces.size(); offset += spaces[s++].vectors->getDimensionCount()) {
        const Embedding& vectors = *spaces[s].vectors;
        const Normalizer normalizer = Normalizer::learn(spaces[s].normalization, vectors);
        forEachBlockInParallel(joined.getRowCount(), 256, [&](std::size_t begin, std::size_t end) {
            task.throwIfCancelled();
            for (std::size_t word = begin; word < end; ++word) {
                const auto part = joined.getRow(word).subspan(offset, vectors.getDimensionCount());
                vectors.copyRow(shared.rows[s][word], part);
                normalizer.apply(part);
                if (const double weight = spaces[s].weight; weight != 1)
                    std::ranges::for_each(part, [weight](float& value) { value = float(value * weight); });
            }
        });
    }
    return {std::move(rows), std::move(joined)};
}

std::vector<double> computeVarianceFractions(std::span<const SourceSpace> spaces, const Embedding& joined) {
    std::vector<float> row(joined.getDimensionCount());
    std::vector<double> columnSums(row.size());
    for (std::size_t i = 0; i < joined.getRowCount(); ++i) {
        joined.copyRow(i, row);
        for (std::size_t j = 0; j < row.size(); ++j)
            columnSums[j] += double(row[j]) * row[j];
    }
    const double total = std::reduce(columnSums.begin(), columnSums.end());
    std::vector<double> fractions;
    const double* first = columnSums.data();
    for (const SourceSpace& space : spaces) {
        fractions.push_back(total == 0 ? 0 : std::reduce(first, first + space.vectors->getDimensionCount()) / total);
        first += space.vectors->getDimensionCount();
    }
    return fractions;
}

} // namespace sparselens
