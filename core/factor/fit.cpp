#include "core/factor/fit.h"

#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/factor/dictionary.h"
#include "core/factor/dimension_order.h"
#include "core/factor/fvu.h"
#include "core/factor/learner.h"
#include "core/factor/row_space.h"

#include <fmt/format.h>

#include <cmath>

namespace sparselens {
namespace {

/// As a fraction of the mean reach. The coder resolves slopes to a fifth of this.
constexpr double minRelativeLambda = 5e-6;

/// A Solver's memory excluding the codes, for the given number of atoms x atoms matrices in a small dictionary.
void checkSolverMemory(std::size_t width, std::size_t atoms, std::size_t squares) {
    constexpr std::size_t dictionaries = 8;
    squares = atoms > maxGramAtoms ? 0 : squares;
    checkAvailableMemory(double(sizeof(float) * atoms) * double(squares * atoms + dictionaries * width), "the fit",
                         "choose fewer dimensions");
}

void requireReachableGoal(const RowSource& source, const FitOptions& options) {
    const double largestLambda = source.getScale().toUserLambda(source.getMaxReach());
    if (largestLambda == 0)
        throw Error("there is nothing to factorise: every vector is zero once normalised");
    if (!options.sparsity && !options.active && options.lambda >= 0.9999 * largestLambda) {
        throw Error(fmt::format("lambda {} makes every code zero; the largest useful lambda for these vectors is just "
                                "below {:.4g}, and most fits use less than a third of that",
                                options.lambda, largestLambda));
    }

    std::size_t columns = 0;
    for (const ViewColumns& view : source.getViews())
        columns += view.width;
    const double minSparsity = 1 - double(columns) / double(options.dimensions);
    if (options.sparsity && options.tree.empty() && *options.sparsity < minSparsity - LambdaSearch::accuracy) {
        throw Error(fmt::format("a sparsity of {} is out of reach: no word needs more dimensions than its {}, so with "
                                "{} dimensions the sparsity is at least {:.4g}",
                                *options.sparsity, formatCount(columns, "column"), options.dimensions, minSparsity));
    }
}

} // namespace

void checkFitMemory(std::size_t width, std::size_t dimensions) {
    // Every fit of a small dictionary has D D^T and A^T A.
    checkSolverMemory(width, dimensions, 2);
}

Fitted fit(std::span<const FitView> views, const FitOptions& options, const TaskContext& task,
           const FitRunOptions& runOptions) {
    validate(views, options);
    Model model;
    std::vector<EmbeddingPtr> vectors;
    for (const FitView& view : views) {
        model.views.push_back({view.name,
                               {},
                               view.vectors->getDimensionCount(),
                               view.weight,
                               Normalizer::learn(view.resolveNormalization(), *view.vectors)});
        vectors.push_back(view.vectors);
    }
    const RowSource source(model.views, vectors, options.lexicon, task);
    requireReachableGoal(source, options);

    const std::size_t sets = source.getViewSets().size();
    checkSolverMemory(source.getWidth(), options.dimensions, sets + (sets == 1 ? 1 : source.getViews().size()));
    std::optional<RowSpace> rowSpace;
    if (!runOptions.warmStart && RowSpace::isWorthwhile(source, options.dimensions)) {
        checkAvailableMemory(RowSpace::estimateWorkingBytes(source), "the fit", "choose fewer words or columns");
        rowSpace.emplace(source, options.dimensions, task);
    }
    Learner learner(rowSpace ? rowSpace->getSource() : source, source.getScale(), options, runOptions, task);
    model.converged = learner.run();
    model.trace = learner.getTrace();
    const TracePoint& last = model.trace.back();
    if (options.sparsity && std::abs(last.sparsity - *options.sparsity) > LambdaSearch::accuracy) {
        throw Error(fmt::format("a sparsity of {} is out of reach for these vectors; the search ended at {:.4f}, with "
                                "lambda {:.4g}",
                                *options.sparsity, last.sparsity, last.lambda));
    }
    SparseMatrix codes = source.getScale().toUserUnits(learner.getSolver().takeCodes());
    const PaddedMatrix& atoms = learner.getSolver().getState().dictionary;
    model.dictionary = removeViewPadding(rowSpace ? rowSpace->liftDictionary(atoms, task) : atoms, source);
    if (options.tree.empty() && runOptions.sortsDimensions)
        sortDimensionsByVariance(codes, model.dictionary, model.views);
    model.fvu = computeFvu(last, codes, source);
    model.codes = std::make_shared<const Embedding>(source.getRowInfo(), std::move(codes));
    model.coding = makeCodingRule(options, last.lambda);
    model.options = options;
    model.objective = last.objective;

    std::vector<Warning> warnings = collectModelWarnings(*model.codes->getSparse());
    if (const std::size_t unused = model.codes->getSparse()->countEmptyColumns(); unused > 0)
        warnings.push_back(
            {{}, fmt::format("no word uses {} of the {}", unused, formatCount(options.dimensions, "dimension"))});
    if (const double minLambda = source.getScale().toUserLambda(minRelativeLambda * source.getMeanReach());
        !options.active && model.getLambda() < minLambda) {
        model.converged = false;
        warnings.push_back(
            {{},
             fmt::format("not converged: float32 cannot resolve a lambda below {:.2g} for these vectors", minLambda)});
    } else if (!model.converged)
        warnings.push_back(
            {{}, "not converged: stopped at the limit of " + formatCount(options.maxIterations, "iteration")});
    return {std::move(model), std::move(warnings)};
}

std::vector<Warning> collectModelWarnings(const SparseMatrix& codes) {
    std::size_t empty = 0;
    for (std::size_t row = 0; row < codes.getRowCount(); ++row)
        empty += codes.getRow(row).size() == 0;
    if (empty == 0)
        return {};
    return {{{}, fmt::format("the code is all zeros for {}", formatCount(empty, "word"))}};
}

} // namespace sparselens
