#pragma once

#include "core/hypernym/pair_regression.h"

#include <functional>

namespace sparselens {

/// The design matrix X of a pair regression, which is never stored. Weights are laid out as for computePairMargins().
class PairDesign {
public:
    using Values = std::vector<float>; ///< One for each candidate of a query.
    using ValuesVisitor = std::function<void(std::size_t query, Values& values)>;

    PairDesign(std::span<const PairExamples> examples, const SparseMatrix& candidateAttributes,
               std::size_t attributeCount, const TaskContext& task);

    /// X `weights`, by query.
    std::vector<Values> computeMargins(const PaddedMatrix& weights);
    /// X^T times the values that `fillValues` writes. It is called concurrently.
    PaddedMatrix multiplyTransposed(const ValuesVisitor& fillValues);
    /// out = X^T diag(curvatures) X `weights`
    void multiplyByHessian(std::span<const Values> curvatures, const PaddedMatrix& weights, PaddedMatrix& out);

private:
    /// One pass over the examples. `visit` gets each query's margins under `weights`, or zeros if that is null. Unless
    /// `out` is null, it becomes X^T times the values that `visit` leaves.
    void sweep(const PaddedMatrix* weights, const ValuesVisitor& visit, PaddedMatrix* out);
    void computePairTerms(std::size_t firstQuery, std::span<Values> values) const;
    void sumByAttribute(std::size_t firstQuery, std::span<const Values> values);

    std::span<const PairExamples> examples_;
    const SparseMatrix& candidateAttributes_;
    const TaskContext& task_;
    SparseMatrix queries_;
    SparseMatrix queriesByAttribute_;
    /// The attributes of the candidates if all queries have the same candidates, else no rows. The products then run
    /// on a block of queries at once, one in each vector lane.
    SparseMatrix shared_;
    SparseMatrix sharedByAttribute_;
    PaddedMatrix byQuery_; ///< Queries x attributes: the intermediate result of both products.
};

} // namespace sparselens
