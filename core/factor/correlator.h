#pragma once

#include "core/factor/rounded_rows.h"

namespace sparselens {

enum class Precision {
    Full,
    Rounded ///< To 16 bits, which halves the time.
};

/// Multiplies joint rows by a dictionary: sum_v w_v X_v D_v^T. In wide spaces this is most of a fit's work.
class Correlator {
public:
    static constexpr std::size_t maxRows = 48;

    Correlator(const RowSource& source, std::size_t atoms);

    /// The lowest precision whose errors stay well below a KKT violation of this size.
    [[nodiscard]] Precision choosePrecision(float violation) const;
    void setDictionary(const PaddedMatrix& dictionary, Precision precision, const TaskContext& task);
    [[nodiscard]] Precision getPrecision() const { return precision_; }
    /// Of up to maxRows rows, over the given views.
    void correlate(Strided<const float> rows, std::size_t count, std::span<const std::size_t> views,
                   Strided<float> out) const;
    /// The same for the rows from `first` on. The precision must be Rounded.
    void correlate(const RoundedRows& rows, std::size_t first, std::size_t count, std::span<const std::size_t> views,
                   Strided<float> out) const;

private:
    const RowSource& source_;
    float roundingError_;
    Precision precision_ = Precision::Full;
    PaddedMatrix transpose_; ///< The w_v D_v^T stacked vertically. When rounded, each fills half of its rows.
    float unit_ = 1;         ///< The quantisation step of transpose_.
};

} // namespace sparselens
