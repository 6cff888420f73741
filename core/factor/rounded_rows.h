#pragma once

#include "core/factor/row_source.h"
#include "core/numeric/padded.h"

namespace sparselens {

/// Joint rows quantised to 16 bits, which suffices for learning and halves multiplication and fetch time.
class RoundedRows {
public:
    RoundedRows() = default;
    RoundedRows(const RowSource& source, std::size_t capacity);

    [[nodiscard]] bool isAllocated() const { return !views_.empty(); }

    /// `row` is that of a PaddedMatrix.
    void set(std::size_t slot, const float* row, const RowSource& source);
    /// Fills the leading rows with these rows of the source.
    void read(std::span<const std::uint32_t> rows, const RowSource& source);

    /// As kernels::roundToPairs() packs them.
    [[nodiscard]] const PaddedMatrix& getPairs(std::size_t view) const { return views_[view].pairs; }
    /// The quantisation step of each row.
    [[nodiscard]] const float* getUnits(std::size_t view) const { return views_[view].units.data(); }

private:
    struct View {
        PaddedMatrix pairs;
        std::vector<float> units;
    };

    std::vector<View> views_;
};

} // namespace sparselens
