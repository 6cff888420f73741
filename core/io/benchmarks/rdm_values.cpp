#include "core/io/benchmarks/rdm_values.h"

#include "core/base/parameter_error.h"
#include "core/numeric/correlation_distances.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sparselens {
namespace {

/// One triangle may be left empty, or filled with zeros.
std::vector<double> readSymmetricCells(const RdmValues& raw) {
    const std::size_t size = raw.items->size();
    std::vector<double> upper;
    std::vector<double> lower;
    double largest = 0;
    for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t j = i + 1; j < size; ++j) {
            upper.push_back(raw.values[i * size + j]);
            lower.push_back(raw.values[j * size + i]);
            largest = std::fmax(largest, std::abs(upper.back()));
        }
    }
    const auto isBlank = [](const std::vector<double>& cells) {
        return std::ranges::all_of(cells, [](double x) { return x == 0 || std::isnan(x); });
    };
    if (isBlank(lower) || isBlank(upper))
        return isBlank(lower) ? upper : lower;

    double worst = 1e-4 * largest; // Tolerance for float32 and for rounded digits.
    std::optional<std::pair<std::size_t, std::size_t>> worstCell;
    for (std::size_t i = 0, cell = 0; i < size; ++i) {
        for (std::size_t j = i + 1; j < size; ++j, ++cell) {
            if (const double gap = std::abs(upper[cell] - lower[cell]); gap > worst) {
                worst = gap;
                worstCell = {i, j};
            }
            if (std::isnan(upper[cell]))
                upper[cell] = lower[cell];
        }
    }
    if (worstCell) {
        const auto [i, j] = *worstCell;
        throw ParameterError(Error(raw.location, fmt::format("row {}, column {}", i + 1, j + 1),
                                   fmt::format("the matrix is not symmetric: {} to {} is {}, but {} the other way",
                                               quote((*raw.items)[i]), quote((*raw.items)[j]), raw.values[i * size + j],
                                               raw.values[j * size + i])),
                             "if its rows are response patterns, give `rdm_kind` patterns");
    }
    return upper;
}

ParameterError makeKindError(const RdmValues& raw, const std::string& cause) {
    return {Error(raw.location, cause), "give `rdm_kind` distance or similarity"};
}

/// `cells` are those off the diagonal.
RdmKind detectKindFromDiagonal(const RdmValues& raw, std::span<const double> cells) {
    const auto isAll = [&, size = raw.items->size()](double value) {
        for (std::size_t i = 0; i < size; ++i) {
            if (!(std::abs(raw.values[i * size + i] - value) < 1e-3))
                return false;
        }
        return true;
    };
    if (isAll(1))
        return RdmKind::Similarity;
    if (!isAll(0))
        throw makeKindError(raw, "its diagonal is neither all 0 nor all 1");
    // Cross-validated distances can be negative, but rarely are.
    if (10 * std::size_t(std::ranges::count_if(cells, [](double cell) { return cell < 0; })) > cells.size())
        throw makeKindError(raw,
                            "its diagonal is 0 like that of distances, but many values are negative like correlations");
    return RdmKind::Distance;
}

std::vector<double> computePatternDistances(RdmValues& raw, const TaskContext& task) {
    const std::size_t size = raw.items->size();
    DoubleMatrix patterns{size, raw.values.size() / size, std::move(raw.values)};
    // A voxel that some word lacks, as outside a mask, is dropped for all words.
    const DoubleMatrix voxels = patterns.getTranspose();
    DoubleMatrix complete{0, size};
    for (std::size_t voxel = 0; voxel < voxels.rows; ++voxel) {
        if (std::ranges::none_of(voxels.getRow(voxel), [](double x) { return std::isnan(x); })) {
            complete.values.insert(complete.values.end(), voxels.getRow(voxel).begin(), voxels.getRow(voxel).end());
            ++complete.rows;
        }
    }
    if (complete.rows < 3)
        throw Error(raw.location, "response patterns need at least three columns that no word misses");
    auto [distances, constantRows] = computeCorrelationDistances(complete.getTranspose(), task);
    if (!constantRows.empty()) {
        throw Error(raw.location, fmt::format("row {}", constantRows.front() + 1),
                    fmt::format("the pattern of {} is constant, so it correlates with nothing; leave that word out",
                                quote((*raw.items)[constantRows.front()])));
    }
    return std::move(distances);
}

} // namespace

std::optional<std::size_t> inferItemCount(std::size_t pairs) {
    const auto items = std::size_t(std::llround(0.5 + std::sqrt(0.25 + 2 * double(pairs))));
    return countItemPairs(items) == pairs ? std::optional(items) : std::nullopt;
}

Rdm buildRdm(RdmValues& raw, const TaskContext& task) {
    const std::size_t size = raw.items->size();
    if (const auto label = raw.items->findFirstDuplicate())
        throw Error(raw.location, fmt::format("the label {} is there twice, so it cannot be aligned", quote(*label)));
    if (size > maxRdmItems)
        throw Error(raw.location, fmt::format("an RDM can have {} items, not {}", maxRdmItems, size));

    Rdm rdm{raw.name, {}, raw.items, {}};
    if (raw.kind == RdmKind::Patterns) {
        rdm.distances = computePatternDistances(raw, task);
    } else if (raw.values.size() == size * size) {
        rdm.distances = readSymmetricCells(raw);
        if (raw.kind == RdmKind::Detect)
            raw.kind = detectKindFromDiagonal(raw, rdm.distances);
    } else if (raw.kind == RdmKind::Detect) {
        throw makeKindError(raw, "a condensed RDM has no diagonal to tell its kind by");
    } else {
        rdm.distances = std::move(raw.values);
    }
    for (double& value : rdm.distances) {
        if (std::isinf(value))
            throw Error(raw.location, "it has an infinite value; write NaN for one that is missing");
        value = raw.kind == RdmKind::Similarity ? 1 - value : value;
    }
    return rdm;
}

} // namespace sparselens
