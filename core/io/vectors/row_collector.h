#pragma once

#include "core/io/vectors/read_job.h"

namespace sparselens {

/// What to do with a row whose label an earlier one has, unless the read options say.
enum class RepeatPolicy {
    DropAll,
    DropWords, ///< Keeps a label with a space in it, which is a text.
    Keep
};

/// Gathers the rows of a stream into one matrix that grows in place.
class RowCollector {
public:
    /// `unit` is what a row's number counts. Throws Error unless `expectedRows` fit in memory.
    RowCollector(ReadJob& job, std::string_view unit, std::size_t width, std::size_t expectedRows,
                 RepeatPolicy policy = RepeatPolicy::DropAll);

    /// Keeps the row and returns true, unless it is filtered out or dropped as a repeat.
    bool add(std::size_t number, std::string_view word, std::span<const float> values);
    /// For rows whose words are known only at the end.
    void addUnlabelledRow(std::span<const float> values);
    void skipRow() { ++sourceRowCount_; }

    /// Of all rows so far, kept or not.
    [[nodiscard]] std::size_t getSourceRowCount() const { return sourceRowCount_; }

    LabelledRows finish();

private:
    ReadJob& job_;
    std::string_view unit_;
    RepeatPolicy policy_;
    Lexicon words_;
    Matrix values_;
    std::size_t rowCount_ = 0;
    std::size_t sourceRowCount_ = 0;
    std::size_t droppedCount_ = 0; ///< Rows with a repeated word.
    std::vector<std::size_t> numbers_;
    std::vector<std::size_t> sourceRows_;
};

/// Warns if the header's row count differs from the actual count.
void warnRowCountMismatch(ReadJob& job, std::size_t declaredCount, std::size_t found);

} // namespace sparselens
