#include "core/eval/diagnostics/dist_ratio.h"

#include "core/data/eigen.h"
#include "core/inspect/intrusion.h"

namespace sparselens {

std::vector<std::optional<double>> computeDistRatios(const Embedding& vectors, std::uint64_t seed,
                                                     const TaskContext& task) {
    constexpr std::size_t draws = 10;
    std::vector<std::optional<double>> ratios(vectors.getDimensionCount());
    Matrix rows(Intrusion().top.size() + 1, vectors.getDimensionCount());
    const auto distance = [&](std::size_t i, std::size_t j) {
        return double((asEigen(rows.getRow(i)) - asEigen(rows.getRow(j))).norm());
    };
    for (const auto& [dimension, top, intruder] : drawIntrusions(vectors, draws, seed, task)) {
        vectors.copyRow(intruder, rows.getRow(top.size()));
        double between = 0;
        double within = 0;
        for (std::size_t i = 0; i < top.size(); ++i) {
            vectors.copyRow(top[i], rows.getRow(i));
            between += distance(i, top.size()) / double(top.size());
            for (std::size_t j = 0; j < i; ++j)
                within += distance(i, j) * 2 / double(top.size() * (top.size() - 1));
        }
        if (within > 0)
            ratios[dimension] = ratios[dimension].value_or(0) + between / within / draws;
    }
    return ratios;
}

} // namespace sparselens
