#include "core/io/vectors/row_collector.h"

#include "core/base/parameter_error.h"
#include "core/base/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace sparselens {

RowCollector::RowCollector(ReadJob& job, std::string_view unit, std::size_t width, std::size_t expectedRows,
                           RepeatPolicy policy)
    : job_(job), unit_(unit), policy_(job.options.repeats == Repeats::Detect    ? policy
                                      : job.options.repeats == Repeats::KeepAll ? RepeatPolicy::Keep
                                                                                : RepeatPolicy::DropAll) {
    const std::size_t rows = job.hasWordFilter() || job.getCondition() ? 0 : std::min(expectedRows, job.getRowLimit());
    job.checkMemory(rows, width);
    values_ = Matrix(rows, width);
    words_.reserve(values_.getRowCount());
}

bool RowCollector::add(std::size_t number, std::string_view word, std::span<const float> values) {
    const bool isRequested = job_.isRequested(word);
    const bool canDrop =
        policy_ == RepeatPolicy::DropAll || (policy_ == RepeatPolicy::DropWords && !word.contains(' '));
    const auto first = isRequested && canDrop ? words_.findExactly(word) : std::nullopt;
    if (first) {
        ++droppedCount_;
        job_.warnDuplicateWord(word, formatLocation(unit_, number), formatLocation(unit_, numbers_[*first]));
    }
    if (first || !isRequested) {
        skipRow();
        return false;
    }
    words_.append(word);
    if (policy_ != RepeatPolicy::Keep)
        numbers_.push_back(number);
    addUnlabelledRow(values);
    return true;
}

void RowCollector::addUnlabelledRow(std::span<const float> values) {
    if (rowCount_ == values_.getRowCount()) {
        job_.checkShape(rowCount_ + 1, values.size());
        values_.resizeRows(rowCount_ + rowCount_ / 2 + 1);
    }
    sourceRows_.push_back(sourceRowCount_++);
    std::ranges::copy(values, values_.getRow(rowCount_++).begin());
}

LabelledRows RowCollector::finish() {
    // A few duplicates are accidental, but keeping only the first of many would lose data. Projects reread large files
    // with their original behaviour, so those are not rejected.
    const bool isMostlyRepeats =
        droppedCount_ >= std::max<std::size_t>(rowCount_, 10) && rowCount_ * values_.getColumnCount() < 1'000'000;
    if (job_.options.repeats == Repeats::Detect && !job_.isPreview && isMostlyRepeats) {
        throw ParameterError(
            Error(job_.name, fmt::format("its {} have only {}, like {}", formatCount(rowCount_ + droppedCount_, "row"),
                                         formatCount(rowCount_, "different word"), words_.formatSample())),
            "if it names the rows of another file, give it with `labels`; if it holds vectors, say which to keep with "
            "`repeats` first or all");
    }
    values_.resizeRows(rowCount_);
    return {{std::move(words_)}, std::move(values_), {std::move(sourceRows_), job_.getSourceRowCount(sourceRowCount_)}};
}

void warnRowCountMismatch(ReadJob& job, std::size_t declaredCount, std::size_t found) {
    if (declaredCount != found) {
        job.warn("line 1", "the header promises " + formatCount(declaredCount, "row") + ", but the file has " +
                               formatCount(found, "row"));
    }
}

} // namespace sparselens
