#pragma once

#include "core/data/alignment.h"
#include "core/data/model.h"
#include "core/factor/options.h"
#include "core/factor/problem_scale.h"
#include "core/numeric/padded.h"

#include <algorithm>
#include <vector>

namespace sparselens {

/// The column range of a view in a joint row and in a dictionary row. Each view starts on a cache line.
struct ViewColumns {
    std::size_t first = 0;
    std::size_t width = 0;
    float weight = 1;
};

/// The solver's input rows: the views aligned by word, concatenated, and normalised as they are read. Values and
/// weights are in the solver's units; see getScale().
class RowSource {
public:
    /// `vectors[v]` goes with `views[v]`, and is null for a view that no word has.
    RowSource(std::vector<ModelView> views, std::vector<EmbeddingPtr> vectors, JointLexicon lexicon,
              const TaskContext& task);

    [[nodiscard]] const RowInfoPtr& getRowInfo() const { return rowInfo_; }
    [[nodiscard]] std::size_t getRowCount() const { return rowInfo_->labels.size(); }
    [[nodiscard]] std::size_t getWidth() const { return columns_.back().first + columns_.back().width; }
    [[nodiscard]] const std::vector<ViewColumns>& getViews() const { return columns_; }
    [[nodiscard]] float getTotalWeight() const;

    /// Each distinct set of views that some word has.
    [[nodiscard]] const std::vector<std::vector<std::size_t>>& getViewSets() const { return viewSets_; }
    [[nodiscard]] std::size_t getViewSet(std::size_t row) const {
        return viewSetIndices_.empty() ? 0 : viewSetIndices_[row];
    }

    [[nodiscard]] bool hasView(std::size_t viewSet, std::size_t view) const {
        return std::ranges::contains(viewSets_[viewSet], view);
    }

    /// Writes a joint row. A view that lacks the word gets zeros; the padding between views is not written.
    void read(std::size_t row, float* out) const;
    /// Subtracts a code's reconstruction from a joint row of a PaddedMatrix, in the views of `viewSet`.
    void subtractReconstruction(SparseRow code, const PaddedMatrix& dictionary, std::size_t viewSet, float* row) const;
    /// Starts to fetch rows that will soon be read.
    void prefetch(std::span<const std::uint32_t> rows) const;

    /// The row's loss under a code of zeros: sum_v 1/2 w_v |x_v|^2.
    [[nodiscard]] float getEnergy(std::size_t row) const { return energies_[row]; }
    [[nodiscard]] double getMeanEnergy() const;
    /// The mean of sum_v w_v |x_v - m_v|^2, where m_v is the mean of the rows that have view v.
    [[nodiscard]] double getVariance() const { return variance_; }
    /// The lambda at and above which the row's code is zero under any dictionary: sum_v w_v |x_v|.
    [[nodiscard]] float getReach(std::size_t row) const { return reaches_[row]; }
    [[nodiscard]] float getMaxReach() const;
    [[nodiscard]] double getMeanReach() const;
    [[nodiscard]] const ProblemScale& getScale() const { return scale_; }

private:
    static constexpr std::uint32_t absent = Alignment::absent;

    struct Part {
        EmbeddingPtr vectors;
        std::vector<std::uint32_t> rowIndices; ///< For each joint row, or `absent`.
        std::vector<RowScale> scales;
        double squaredDeviations = 0; ///< From the mean vector, after normalisation and before scaling.
    };

    void align(JointLexicon lexicon);
    void findViewSets();
    /// Sets the rows' RowScale in a view and its squared deviations, and returns their squared lengths after
    /// normalisation.
    std::vector<double> measureView(std::size_t view, const TaskContext& task);
    void measure(const TaskContext& task);

    std::vector<ModelView> views_;
    std::vector<ViewColumns> columns_;
    std::vector<Part> parts_;
    RowInfoPtr rowInfo_;
    std::vector<std::vector<std::size_t>> viewSets_;
    std::vector<std::uint32_t> viewSetIndices_;
    ProblemScale scale_;
    double variance_ = 0;
    std::vector<float> energies_;
    std::vector<float> reaches_;
};

} // namespace sparselens
