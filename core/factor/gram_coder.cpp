#include "core/factor/gram_coder.h"

#include "core/base/parallel.h"
#include "core/factor/lasso.h"
#include "core/factor/pursuit.h"
#include "core/factor/tree_coding.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sparselens {
namespace {

using kernels::maxInterleavedDescents;

/// Rows whose correlations come from one product, and then stay in cache.
constexpr std::size_t productRows = Correlator::maxRows;
static_assert(productRows % maxInterleavedDescents == 0 && productRows % 2 == 0);

/// Interleaving descents helps only while their slopes and filters fit in the L1 cache together.
std::size_t groupSize(std::size_t atoms) {
    return atoms <= 448 ? maxInterleavedDescents : 2;
}

} // namespace

/// A thread's working memory.
struct CodingBuffers {
    explicit CodingBuffers(std::size_t atoms)
        : correlations(productRows, atoms), codes(maxInterleavedDescents, atoms), slopes(maxInterleavedDescents, atoms),
          filters(maxInterleavedDescents, atoms), columns(atoms), values(columns.size()) {}

    PaddedMatrix rows;
    std::array<float, CodeBlock::capacity> reaches{};
    PaddedMatrix correlations;
    PaddedMatrix codes;
    PaddedMatrix slopes;
    PaddedMatrix filters;
    std::vector<std::uint32_t> columns;
    std::vector<float> values;
    Pursuit pursuit;
    GreedyCode greedyCode;
    SparseMatrix found;
};

static CodingBuffers& getClearedBuffers(std::size_t atoms) {
    thread_local std::optional<CodingBuffers> buffers;
    if (!buffers || buffers->codes.getColumnCount() != atoms)
        buffers.emplace(atoms);
    buffers->codes.setZero(); // Cancelled work may have left stale codes.
    buffers->found.width = atoms;
    buffers->found.offsets.resize(1);
    buffers->found.columns.clear();
    buffers->found.values.clear();
    return *buffers;
}

GramCoder::GramCoder(const RowSource& source, std::size_t atoms, const CodeStructure& structure)
    : Coder(source, atoms, structure), correlator_(source, atoms),
      allViews_(makeIndexRange<std::size_t>(source.getViews().size())), allAtoms_(makeIndexRange(atoms)),
      diagonals_(source.getViewSets().size(), atoms), inverseDiagonals_(diagonals_) {
    for (std::size_t set = 0; set < source.getViewSets().size(); ++set)
        grams_.emplace_back(atoms, atoms);
}

Precision GramCoder::choosePrecision(CodingCriteria goal) const {
    if (!goal.mayStopShort)
        return Precision::Full;
    return getActiveLimit() ? Precision::Rounded : correlator_.choosePrecision(goal.tolerance * goal.lambda);
}

void GramCoder::prepareAtoms(const PaddedMatrix& atoms, Precision precision, const TaskContext& task) {
    correlator_.setDictionary(atoms, precision, task);
    forEachBlockInParallel(getAtomCount(), 24, [&](std::size_t begin, std::size_t end) {
        task.throwIfCancelled();
        for (std::size_t set = 0; set < grams_.size(); ++set) {
            correlator_.correlate(atoms.getView(begin), end - begin, getSource().getViewSets()[set],
                                  grams_[set].getView(begin));
            for (std::size_t j = begin; j < end; ++j) {
                diagonals_(set, j) = grams_[set][j][j];
                inverseDiagonals_(set, j) = 1 / std::max(grams_[set][j][j], 1e-20F);
            }
        }
    });
}

bool GramCoder::repeatsEarlierAtom(std::size_t atom) const {
    for (std::size_t other = 0; other < atom; ++other) {
        const auto isDuplicateIn = [&](const PaddedMatrix& gram) {
            const float minimum = 0.9999F * gram[atom][atom];
            return gram[atom][other] >= minimum && 0.9999F * gram[other][other] <= gram[atom][other];
        };
        if (std::ranges::all_of(grams_, isDuplicateIn))
            return true;
    }
    return false;
}

void GramCoder::codeRows(CodeBlock& block, const RoundedRows* rounded, CodingCriteria goal,
                         const TaskContext& task) const {
    const std::size_t count = block.rows.size();
    CodingBuffers& buffers = getClearedBuffers(getAtomCount());
    for (std::size_t i = 0; i < count; ++i)
        buffers.reaches[i] = getSource().getReach(block.rows[i]);
    const std::optional<std::size_t> activeLimit = getActiveLimit();
    for (std::size_t first = 0; first < count; first += activeLimit ? 1 : groupSize(getAtomCount())) {
        task.throwIfCancelled();
        if (first % productRows == 0)
            correlate(block, rounded, first, buffers);
        if (activeLimit)
            pursueRow(block, first, *activeLimit, goal.lambda, buffers);
        else
            solveGroup(block, first, goal, buffers, task);
    }
    block.codes = buffers.found;
}

void GramCoder::pursueRow(CodeBlock& block, std::size_t index, std::size_t activeLimit, float lambda,
                          CodingBuffers& buffers) const {
    const std::size_t set = getSource().getViewSet(block.rows[index]);
    GreedyCode& code = buffers.greedyCode;
    code.reset(activeLimit, block.losses[index]);
    buffers.pursuit.start(code, allAtoms_, buffers.correlations[index % productRows], lambda,
                          diagonals_.getRow(set).data(), {});
    buffers.pursuit.extend(activeLimit, [&gram = grams_[set]](std::size_t atom, float* products) {
        std::ranges::copy(gram.getRow(atom), products);
    });
    block.losses[index] = code.getLoss(lambda);
    code.appendTo(buffers.found);
}

void GramCoder::correlate(const CodeBlock& block, const RoundedRows* rounded, std::size_t first,
                          CodingBuffers& buffers) const {
    const auto rows = std::span(block.rows).subspan(first, std::min(productRows, block.rows.size() - first));
    if (correlator_.getPrecision() == Precision::Rounded)
        return correlator_.correlate(*rounded, first, rows.size(), allViews_, buffers.correlations.getView(0));
    if (buffers.rows.getColumnCount() != getSource().getWidth())
        buffers.rows = PaddedMatrix(productRows, getSource().getWidth());
    getSource().prefetch(rows);
    for (std::size_t i = 0; i < rows.size(); ++i)
        getSource().read(rows[i], buffers.rows[i]);
    correlator_.correlate(buffers.rows.getView(0), rows.size(), allViews_, buffers.correlations.getView(0));
}

void GramCoder::solveGroup(CodeBlock& block, std::size_t first, CodingCriteria goal, CodingBuffers& buffers,
                           const TaskContext& task) const {
    const std::size_t size = std::min(groupSize(getAtomCount()), block.rows.size() - first);
    std::array<kernels::Descent, maxInterleavedDescents> problems{};
    for (std::size_t w = 0; w < size; ++w) {
        const std::size_t row = block.rows[first + w];
        const std::size_t set = getSource().getViewSet(row);
        const float resolution = 1e-6F * buffers.reaches[first + w]; // Of a slope, in float32.
        if (!getForest().isFlat())
            subtractAncestorPenalties(buffers.correlations.getRow((first + w) % productRows), goal.lambda, getForest());
        problems[w] = {.gram = grams_[set].getView(0),
                       .inverseDiagonal = inverseDiagonals_.getRow(set).data(),
                       .correlations = buffers.correlations[(first + w) % productRows],
                       .lambda = goal.lambda,
                       .tolerance = std::max(goal.tolerance * goal.lambda, resolution),
                       .code = buffers.codes[w],
                       .slope = buffers.slopes[w],
                       .filters = buffers.filters[w]};
        kernels::startDescent(problems[w], block.codes.getRowCount() == 0 ? SparseRow{} : block.codes.getRow(first + w),
                              getAtomCount());
    }
    solveLassos(std::span(problems).first(size), getAtomCount(), goal.mayStopShort, task);

    for (std::size_t w = 0; w < size; ++w) {
        const auto [used, gain] =
            kernels::finishDescent(problems[w], getAtomCount(), buffers.columns.data(), buffers.values.data());
        block.losses[first + w] -= gain;
        buffers.found.appendRow({{buffers.columns.data(), used}, {buffers.values.data(), used}});
    }
}

} // namespace sparselens
