#include "core/factor/dictionary.h"

#include "core/base/parallel.h"
#include "core/numeric/products.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace sparselens {
namespace {

float getSquare(const float* values, std::size_t width) {
    return kernels::dot(values, values, getPaddedLength(width));
}

/// Applies to a view in a row of a PaddedMatrix, given its squared norm. A zero vector is unchanged.
void setLength(float* values, std::size_t width, float square, float length) {
    if (square > 0)
        kernels::mix(length / std::sqrt(square), values, 0, values, width, values);
}

/// Sweeps over one view's atoms, alternately forward and backward, and optimises each with the others fixed.
class AtomSweeper {
public:
    AtomSweeper(PaddedMatrix& dictionary, const Statistics& statistics, const RowSource& source, std::size_t view,
                float damping)
        : atoms_(dictionary.getRowCount()), width_(source.getViews()[view].width),
          dictionary_(dictionary.getView(0, source.getViews()[view].first)),
          codesByRows_(statistics.getCodesByRows().getView(0, source.getViews()[view].first)),
          codesByCodes_(statistics.getCodesByCodes(view)), explained_(atoms_, width_), missing_(groupAtoms, width_),
          changes_(groupAtoms, width_) {
        for (std::size_t j = 0; j < atoms_; ++j)
            damping_ += damping * codesByCodes_[j][j] / float(atoms_);
    }

    void sweep(const TaskContext& task) {
        const std::size_t groups = (atoms_ + groupAtoms - 1) / groupAtoms;
        for (std::size_t step = 0; step < groups; ++step) {
            task.throwIfCancelled();
            const std::size_t first = (isBackward() ? groups - 1 - step : step) * groupAtoms;
            const std::size_t end = std::min(first + groupAtoms, atoms_);
            forEachBlockInParallel(width_, atoms_ > 500 ? 64 : 128,
                                   [&](std::size_t left, std::size_t right) { findMissing(first, end, left, right); });
            moveGroup(first, end);
        }
        ++sweeps_;
    }

private:
    /// Atoms whose reconstruction terms come from one product. Within a group they are corrected one by one.
    static constexpr std::size_t groupAtoms = 24;

    [[nodiscard]] bool isBackward() const { return sweeps_ % 2 == 1; }

    /// A^T X - A^T A D for a group, between two columns. The atoms later in the sweep are unchanged since the previous
    /// sweep visited them, so their part of the product is known.
    void findMissing(std::size_t first, std::size_t end, std::size_t left, std::size_t right) {
        const auto explainBy = [&](std::size_t from, std::size_t to, kernels::Write write) {
            kernels::multiply({end - first, to - from, right - left}, codesByCodes_.getView(first, from),
                              dictionary_.getView(from, left), explained_.getView(first, left), write);
        };
        const auto subtractFrom = [&](Strided<const float> rows) {
            for (std::size_t g = 0; g < end - first; ++g)
                kernels::mix(1, rows[g], -1, explained_[first + g] + left, right - left, missing_[g] + left);
        };
        explainBy(first, sweeps_ == 0 ? atoms_ : end, kernels::Write::Add);
        subtractFrom(codesByRows_.getView(first, left));
        explainBy(isBackward() ? end : 0, isBackward() ? atoms_ : first, kernels::Write::Replace);
        subtractFrom(missing_.getView(0, left));
    }

    void moveGroup(std::size_t first, std::size_t end) {
        std::array<std::uint32_t, groupAtoms> inGroup{};
        std::iota(inGroup.begin(), inGroup.end(), 0U);
        for (std::size_t done = 0; done < end - first; ++done) {
            const std::size_t g = isBackward() ? end - first - 1 - done : done;
            const std::size_t j = first + g;
            const std::size_t from = isBackward() ? g + 1 : 0;
            kernels::addRows({{inGroup.data() + from, done}, {codesByCodes_[j] + first + from, done}}, -1,
                             changes_.getView(0), width_, missing_[g]);
            float* atom = dictionary_[j];
            const float step = codesByCodes_[j][j] > 1e-30F ? 1 / (codesByCodes_[j][j] + damping_) : 0;
            const float square = kernels::mix(1, atom, step, missing_[g], width_, missing_[g]);
            kernels::mix(1 / std::sqrt(std::max(square, 1.0F)), missing_[g], -1, atom, width_, changes_[g]);
            kernels::mix(1, atom, 1, changes_[g], width_, atom);
        }
    }

    std::size_t atoms_;
    std::size_t width_;
    Strided<float> dictionary_;
    Strided<const float> codesByRows_;
    const PaddedMatrix& codesByCodes_;
    float damping_ = 0;
    std::size_t sweeps_ = 0;
    PaddedMatrix explained_; ///< For each atom, the contribution of the groups that preceded it in its last sweep.
    PaddedMatrix missing_;
    PaddedMatrix changes_;
};

} // namespace

void seedAtom(float* atom, const RowSource& source, std::size_t row) {
    source.read(row, atom);
    scaleViewsToUnit(atom, source);
}

void scaleViewsToUnit(float* atom, const RowSource& source) {
    for (const ViewColumns& view : source.getViews())
        setLength(atom + view.first, view.width, getSquare(atom + view.first, view.width), 1);
}

void normalizeAtoms(PaddedMatrix& dictionary, const RowSource& source) {
    forEachBlockInParallel(dictionary.getRowCount(), 128, [&](std::size_t begin, std::size_t end) {
        for (std::size_t j = begin; j < end; ++j) {
            float maxSquare = 0;
            for (const ViewColumns& view : source.getViews())
                maxSquare = std::max(maxSquare, getSquare(dictionary[j] + view.first, view.width));
            setLength(dictionary[j], source.getWidth(), maxSquare, 1);
        }
    });
}

void improveDictionary(PaddedMatrix& dictionary, const Statistics& statistics, const RowSource& source,
                       std::size_t sweeps, float damping, const TaskContext& task) {
    for (std::size_t v = 0; v < source.getViews().size(); ++v) {
        AtomSweeper sweeper(dictionary, statistics, source, v, damping);
        for (std::size_t s = 0; s < sweeps; ++s)
            sweeper.sweep(task);
    }
}

void blend(PaddedMatrix& dictionary, const PaddedMatrix& target, float fraction, const RowSource& source) {
    forEachBlockInParallel(dictionary.getRowCount(), 64, [&](std::size_t begin, std::size_t end) {
        for (std::size_t j = begin; j < end; ++j) {
            for (const ViewColumns& view : source.getViews()) {
                float* atom = dictionary[j] + view.first;
                const float* goal = target[j] + view.first;
                const float square = kernels::mix(fraction, goal, 1 - fraction, atom, view.width, atom);
                setLength(atom, view.width, square, std::sqrt(std::min(getSquare(goal, view.width), 1.0F)));
            }
        }
    });
}

Matrix removeViewPadding(const PaddedMatrix& dictionary, const RowSource& source) {
    std::size_t width = 0;
    for (const ViewColumns& view : source.getViews())
        width += view.width;
    Matrix packed(dictionary.getRowCount(), width);
    float* out = packed.data();
    for (std::size_t j = 0; j < dictionary.getRowCount(); ++j) {
        for (const ViewColumns& view : source.getViews())
            out = std::copy_n(dictionary[j] + view.first, view.width, out);
    }
    return packed;
}

PaddedMatrix addViewPadding(const Matrix& dictionary, const RowSource& source) {
    PaddedMatrix spaced(dictionary.getRowCount(), source.getWidth());
    const float* in = dictionary.data();
    for (std::size_t j = 0; j < dictionary.getRowCount(); ++j) {
        for (const ViewColumns& view : source.getViews())
            in = std::ranges::copy_n(in, std::ptrdiff_t(view.width), spaced[j] + view.first).in;
    }
    return spaced;
}

} // namespace sparselens
