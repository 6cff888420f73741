#include "core/factor/row_source.h"

#include "core/base/error.h"
#include "core/base/index_lists.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/numeric/products.h"
#include "core/numeric/vector_moments.h"

#include <fmt/format.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>

namespace sparselens {

RowSource::RowSource(std::vector<ModelView> views, std::vector<EmbeddingPtr> vectors, JointLexicon lexicon,
                     const TaskContext& task)
    : views_(std::move(views)) {
    double weightLog2 = 0;
    for (const ModelView& view : views_)
        weightLog2 += std::log2(view.weight) / double(views_.size());
    scale_.weightFactor = ProblemScale::chooseFactor(weightLog2);
    for (std::size_t v = 0; v < views_.size(); ++v) {
        columns_.push_back(
            {v == 0 ? 0 : getPaddedLength(getWidth()), views_[v].width, float(views_[v].weight * scale_.weightFactor)});
        parts_.push_back({std::move(vectors[v]), {}, {}});
        if (parts_[v].vectors && (parts_[v].vectors->getRowCount() == 0 || views_[v].width == 0))
            throw Error(views_[v].name, "there are no vectors to factorise");
    }
    align(lexicon);
    findViewSets();
    measure(task);
}

void RowSource::align(JointLexicon lexicon) {
    std::vector<std::size_t> specified;
    for (std::size_t v = 0; v < parts_.size(); ++v) {
        if (parts_[v].vectors)
            specified.push_back(v);
    }
    rowInfo_ = parts_[specified.front()].vectors->getRowInfo();
    if (specified.size() == 1) {
        parts_[specified.front()].rowIndices = makeIndexRange(getRowCount());
    } else {
        std::vector<const RowInfo*> sources;
        std::vector<const Lexicon*> lexicons;
        std::vector<std::string> names;
        for (const std::size_t v : specified) {
            sources.push_back(parts_[v].vectors->getRowInfo().get());
            lexicons.push_back(&sources.back()->labels);
            names.push_back(views_[v].name);
        }
        if (!areLexiconsEqual(lexicons)) {
            for (const auto [words, name] : std::views::zip(lexicons, names))
                checkUniqueWords(*words, name);
        }
        Alignment joint =
            alignLexicons(lexicons, names, lexicon == JointLexicon::Shared ? Coverage::Shared : Coverage::Union);
        rowInfo_ = std::make_shared<const RowInfo>(mergeRowInfo(std::move(joint.words), sources, joint.rows));
        for (std::size_t g = 0; g < specified.size(); ++g)
            parts_[specified[g]].rowIndices = std::move(joint.rows[g]);
    }
    for (Part& part : parts_)
        part.rowIndices.resize(getRowCount(), absent);
}

void RowSource::findViewSets() {
    std::map<std::vector<std::size_t>, std::uint32_t> indexByViewSet;
    std::vector<std::size_t> present;
    for (std::size_t row = 0; row < (parts_.size() == 1 ? 1 : getRowCount()); ++row) {
        present.clear();
        for (std::size_t v = 0; v < parts_.size(); ++v) {
            if (parts_[v].rowIndices[row] != absent)
                present.push_back(v);
        }
        const auto [entry, isNew] = indexByViewSet.try_emplace(present, viewSets_.size());
        if (isNew)
            viewSets_.push_back(present);
        viewSetIndices_.push_back(entry->second);
    }
    if (viewSets_.size() == 1)
        viewSetIndices_ = {};
}

std::vector<double> RowSource::measureView(std::size_t view, const TaskContext& task) {
    Part& part = parts_[view];
    part.scales.resize(getRowCount());
    std::vector<double> squares(getRowCount());
    const std::size_t blockSize = std::max<std::size_t>(256, getRowCount() / 256);
    std::vector<VectorMoments> moments(getRowCount() / blockSize + 1);
    forEachBlockInParallel(getRowCount(), blockSize, [&](std::size_t begin, std::size_t end) {
        std::vector<float> values(columns_[view].width);
        for (std::size_t row = begin; row < end; ++row) {
            task.throwIfCancelled();
            if (part.rowIndices[row] == absent)
                continue;
            part.vectors->copyRow(part.rowIndices[row], values);
            part.scales[row] = views_[view].normalizer.measure(values);
            views_[view].normalizer.apply(values, part.scales[row]);
            moments[begin / blockSize].add(values);
            const float square = kernels::dot(values.data(), values.data(), values.size());
            const bool isAccurate = square > 1e-25F && std::isfinite(square);
            squares[row] = isAccurate ? square : std::ranges::fold_left(values, 0.0, [](double sum, double value) {
                return sum + value * value;
            });
        }
    });
    part.squaredDeviations = sumSquaredDeviations(moments);
    return squares;
}

void RowSource::measure(const TaskContext& task) {
    std::vector<std::vector<double>> squares;
    double exponentSum = 0;
    double nonZeroCount = 0;
    for (std::size_t v = 0; v < parts_.size(); ++v)
        squares.push_back(measureView(v, task));
    for (std::size_t row = 0; row < getRowCount(); ++row) {
        const double square =
            std::ranges::fold_left(squares, 0.0, [row](double sum, const auto& view) { return sum + view[row]; });
        if (square > 0) {
            exponentSum += std::ilogb(square);
            ++nonZeroCount;
        }
    }
    scale_.valueFactor = ProblemScale::chooseFactor(exponentSum / (2 * std::max(nonZeroCount, 1.0)));

    // Sums of a million such squares still fit float32.
    constexpr float largestEnergy = 1e28F;
    energies_.resize(getRowCount());
    reaches_.resize(getRowCount());
    for (std::size_t v = 0; v < parts_.size(); ++v) {
        variance_ += columns_[v].weight * scale_.valueFactor * scale_.valueFactor * parts_[v].squaredDeviations /
                     double(getRowCount());
        for (std::size_t row = 0; row < getRowCount(); ++row) {
            const auto square = float(squares[v][row] * scale_.valueFactor * scale_.valueFactor);
            energies_[row] += columns_[v].weight * square / 2;
            reaches_[row] += columns_[v].weight * std::sqrt(square);
            if (!(energies_[row] < largestEnergy))
                throw Error(views_[v].name, fmt::format("the word \"{}\"", sanitizeUtf8(rowInfo_->labels[row])),
                            "its vector is too long to factorise beside the others; normalise the vectors");
        }
    }
}

float RowSource::getTotalWeight() const {
    return std::ranges::fold_left(columns_, 0.0F, [](float sum, const ViewColumns& view) { return sum + view.weight; });
}

double RowSource::getMeanReach() const {
    return std::accumulate(reaches_.begin(), reaches_.end(), 0.0) / double(getRowCount());
}

double RowSource::getMeanEnergy() const {
    return std::accumulate(energies_.begin(), energies_.end(), 0.0) / double(getRowCount());
}

float RowSource::getMaxReach() const {
    return std::ranges::max(reaches_);
}

void RowSource::read(std::size_t row, float* out) const {
    for (std::size_t v = 0; v < parts_.size(); ++v) {
        const Part& part = parts_[v];
        const std::span values(out + columns_[v].first, columns_[v].width);
        if (part.rowIndices[row] == absent) {
            std::ranges::fill(values, 0.0F);
        } else {
            part.vectors->copyRow(part.rowIndices[row], values);
            views_[v].normalizer.apply(values, part.scales[row]);
            if (scale_.valueFactor != 1)
                std::ranges::for_each(values, [this](float& value) { value = float(value * scale_.valueFactor); });
        }
    }
}

void RowSource::subtractReconstruction(SparseRow code, const PaddedMatrix& dictionary, std::size_t viewSet,
                                       float* row) const {
    for (const std::size_t v : viewSets_[viewSet])
        kernels::addRows(code, -1, dictionary.getView(0, columns_[v].first), columns_[v].width,
                         row + columns_[v].first);
}

void RowSource::prefetch(std::span<const std::uint32_t> rows) const {
    constexpr std::size_t leadingFloats = 8 * floatsPerCacheLine; // After these, the hardware prefetcher takes over.
    for (const Part& part : parts_) {
        for (const std::uint32_t row : rows) {
            hwy::Prefetch(&part.rowIndices[row]);
            hwy::Prefetch(&part.scales[row]);
        }
        for (const std::uint32_t row : rows) {
            if (part.rowIndices[row] == absent || part.vectors->getSparse())
                continue;
            if (const DiskRows* disk = part.vectors->getDiskRows()) {
                disk->file->prefetch(part.rowIndices[row]);
                continue;
            }
            const std::span values = part.vectors->getDense()->getRow(part.rowIndices[row]);
            for (std::size_t j = 0; j < std::min(values.size(), leadingFloats); j += floatsPerCacheLine)
                hwy::Prefetch(&values[j]);
            hwy::Prefetch(&values.back());
        }
    }
}

} // namespace sparselens
