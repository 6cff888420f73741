#include "core/io/vectors/matrix_rows.h"

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/io/arrays/row_file.h"
#include "core/io/bytes/output.h"
#include "core/io/hash.h"

#include <algorithm>
#include <atomic>

namespace sparselens {
namespace {

constexpr std::size_t valuesPerBlock = 1 << 16;

/// The rows of a stored matrix to read, and their labels.
struct RowPlan {
    std::size_t rows = 0;
    std::size_t width = 0;
    bool transposed = false;
    std::optional<RowInfo> labels = {}; ///< Of all rows.
    std::vector<std::size_t> kept = {}; ///< Ascending. Without labels it is empty, and the leading rows are kept.
    std::size_t keptCount = 0;

    [[nodiscard]] std::size_t getSourceRow(std::size_t i) const { return labels ? kept[i] : i; }
    [[nodiscard]] std::string getLocation(std::size_t row) const {
        return formatLocation("row", row + 1, labels ? labels->labels[row] : "");
    }
};

RowPlan planRows(const Shape& shape, std::optional<RowTable> labels, ReadJob& job) {
    const bool labelsFitColumns =
        labels && labels->rows.labels.size() != shape[0] && labels->rows.labels.size() == shape[1];
    // A count that is off by one is a header or a missing line, even if it happens to be the number of columns.
    const bool isNearlySquare = shape[0] + 1 == shape[1] || shape[1] + 1 == shape[0];
    const bool transposed = job.options.transpose.value_or(labelsFitColumns && !isNearlySquare);
    RowPlan plan{shape[transposed ? 1 : 0], shape[transposed ? 0 : 1], transposed};
    job.checkShape(plan.rows, plan.width);
    if (transposed)
        job.detectedProperties.emplace_back("a word in each column");
    if (transposed && !job.options.transpose)
        job.warn({}, "the labels fit the columns of the " + formatShape(shape) + " matrix, so each column is a word");
    plan.keptCount = std::min(plan.rows, job.getRowLimit());
    if (labels) {
        job.checkLabelCount(*labels, plan.rows);
        plan.labels = std::move(labels->rows);
    } else if (!job.options.metadata.empty()) {
        plan.labels = job.generateRowLabels(plan.rows);
    }
    if (plan.labels) {
        plan.kept = job.selectRows(*plan.labels);
        plan.keptCount = plan.kept.size();
    }
    return plan;
}

/// `values` are the kept rows from `begin` on.
void requireFinite(std::span<const float> values, std::size_t begin, const RowPlan& plan, const ReadJob& job) {
    if (const auto at = findFirstNonFinite(values))
        throw Error(job.name, plan.getLocation(plan.getSourceRow(begin + *at / plan.width)),
                    formatNonFiniteError(*at % plan.width, values[*at]));
}

/// Reads runs of kept rows into `getRequiredSpace(first, count)`, and passes them to `use` after validation.
void readRuns(RawArray& array, const RowPlan& plan, const ReadJob& job,
              const std::function<std::span<float>(std::size_t, std::size_t)>& getRequiredSpace,
              const std::function<void(std::span<const float>)>& use = {}) {
    const std::size_t rowBytes = plan.width * array.type.size;
    const auto available = array.stream.getRemainingBytes();
    if (available && *available / rowBytes < plan.rows)
        throw Error(job.name, plan.getLocation(*available / rowBytes), "the file ends inside this row");
    const std::size_t blockRows = available ? 1 + valuesPerBlock / plan.width : 1;
    for (std::size_t done = 0, next = 0; done < plan.keptCount;) {
        const std::size_t first = plan.getSourceRow(done);
        std::size_t count = 1;
        while (count < blockRows && done + count < plan.keptCount && plan.getSourceRow(done + count) == first + count)
            ++count;
        const std::span<float> run = getRequiredSpace(done, count);
        try {
            if (!array.stream.skip((first - next) * rowBytes) || !array.read(run))
                throw Error(job.name, plan.getLocation(first), "the file ends inside this row");
        } catch (const CorruptStreamError& damage) {
            throw CorruptStreamError(job.name, plan.getLocation(first), damage);
        }
        requireFinite(run, done, plan, job);
        if (use)
            use(run);
        if (count > 1 || done % 256 == 0)
            job.task.report("Reading", double(done) / double(plan.keptCount));
        done += count;
        next = first + count;
    }
}

/// For a plain file whose leading rows are kept. Copying and page faults dominate the cost.
void readInParallel(const RawArray& array, const RowPlan& plan, Matrix& matrix, const ReadJob& job) {
    const auto file = openRowFile(array.stream.getFileRegion().value(), array.type, plan.width, {});
    const std::size_t runRows = 1 + valuesPerBlock / plan.width;
    const std::size_t taskRows = 16 * runRows;
    const std::size_t reportRows = 64 * taskRows;
    std::atomic<bool> isFinite = true;
    for (std::size_t done = 0; done < matrix.getRowCount() && isFinite; done += reportRows) {
        job.task.report("Reading", double(done) / double(matrix.getRowCount()));
        forEachBlockInParallel(
            std::min(reportRows, matrix.getRowCount() - done), taskRows, [&](std::size_t begin, std::size_t end) {
                job.task.throwIfCancelled();
                for (std::size_t row = begin; row < end; row += runRows) {
                    const std::span run(matrix.getRow(done + row).data(), std::min(runRows, end - row) * plan.width);
                    file->read(done + row, run);
                    if (findFirstNonFinite(run))
                        isFinite = false;
                }
            });
    }
    // The message names the first invalid value in file order, regardless of which was detected first.
    if (!isFinite)
        requireFinite(matrix.getValues(), 0, plan, job);
}

Matrix readByRows(RawArray& array, const RowPlan& plan, const ReadJob& job) {
    // For compressed or truncated files the declared size is unverified, so memory is allocated as rows arrive.
    const bool isThere = array.stream.getRemainingBytes().value_or(0) / (plan.width * array.type.size) >= plan.rows;
    if (isThere || !array.stream.getRemainingBytes())
        job.checkMemory(plan.keptCount, plan.width);
    Matrix matrix(isThere ? plan.keptCount : 0, plan.width);
    if (array.stream.getFileRegion() && matrix.getRowCount() > 0 &&
        plan.getSourceRow(matrix.getRowCount() - 1) == matrix.getRowCount() - 1) {
        readInParallel(array, plan, matrix, job);
        return matrix;
    }
    readRuns(array, plan, job, [&](std::size_t first, std::size_t count) {
        if (first + count > matrix.getRowCount())
            matrix.resizeRows(std::min(2 * (first + count), plan.keptCount));
        return matrix.getValues().subspan(first * plan.width, count * plan.width);
    });
    return matrix;
}

/// Checks and hashes every kept row, and keeps none.
DiskRows leaveOnDisk(RawArray& array, const RowPlan& plan, const ReadJob& job) {
    const FileRegion start = array.stream.getFileRegion().value();
    std::vector<float> run(valuesPerBlock + plan.width);
    Hasher hasher;
    readRuns(
        array, plan, job, [&](std::size_t, std::size_t count) { return std::span(run).first(count * plan.width); },
        [&](std::span<const float> values) { hasher.add(getBytes(values)); });
    const bool isAll = plan.keptCount == plan.rows;
    return {openRowFile(start, array.type, plan.width, isAll ? std::vector<std::size_t>() : plan.kept), plan.keptCount,
            plan.width, hasher.getDigest()};
}

/// Reads several columns at a time, so that each cache line of the matrix is written once.
Matrix readByColumns(RawArray& array, const RowPlan& plan, const ReadJob& job) {
    const std::size_t bytes = plan.rows * plan.width * array.type.size;
    if (array.stream.getRemainingBytes().value_or(bytes) >= bytes)
        job.checkMemory(plan.keptCount, plan.width);
    if (!array.stream.getRemainingBytes()) {
        std::string unpacked = array.stream.take(bytes, job.task);
        array.stream.verify(job.task);
        array.stream = InputStream::fromBytes(job.name, std::move(unpacked));
    }
    const auto cutShort = [&] { return Error(job.name, "the file ends before the last of its values"); };
    if (*array.stream.getRemainingBytes() < bytes)
        throw cutShort();
    Matrix matrix(plan.keptCount, plan.width);
    Matrix columns(std::min<std::size_t>(16, plan.width), plan.rows);
    for (std::size_t first = 0; first < plan.width; first += columns.getRowCount()) {
        const std::size_t count = std::min(columns.getRowCount(), plan.width - first);
        if (!array.read(columns.getValues().first(count * plan.rows)))
            throw cutShort();
        for (std::size_t i = 0; i < plan.keptCount; ++i) {
            for (std::size_t j = 0; j < count; ++j)
                matrix(i, first + j) = columns(j, plan.getSourceRow(i));
        }
        job.task.report("Reading", double(first) / double(plan.width));
    }
    requireFinite(matrix.getValues(), 0, plan, job);
    return matrix;
}

std::size_t getDiskThreshold(const ReadJob& job) {
    return job.options.diskAbove ? *job.options.diskAbove : getAvailableMemory() / 2;
}

LabelledRows withPlannedWords(RowPlan plan, Embedding::Values values, ReadJob& job) {
    if (!plan.labels)
        return filterMatrixRows(job.generateRowLabels(plan.keptCount), std::move(values), job);
    return {plan.keptCount == plan.rows ? std::move(*plan.labels) : plan.labels->selectRows(plan.kept),
            std::move(values)};
}

} // namespace

LabelledRows readDenseRows(RawArray array, std::optional<RowTable> labels, ReadJob& job) {
    job.detectedProperties.push_back(array.type.getName());
    RowPlan plan = planRows(array.shape, std::move(labels), job);
    Embedding::Values values;
    if (array.columnMajor != plan.transposed)
        values = readByColumns(array, plan, job);
    else if (array.stream.getFileRegion() && plan.keptCount * plan.width * sizeof(float) > getDiskThreshold(job))
        values = leaveOnDisk(array, plan, job);
    else
        values = readByRows(array, plan, job);
    job.verifyChecksum(array.stream);
    return withPlannedWords(std::move(plan), std::move(values), job);
}

LabelledRows readSparseRows(SparseMatrix matrix, std::optional<RowTable> labels, ReadJob& job) {
    RowPlan plan = planRows({matrix.getRowCount(), matrix.width}, std::move(labels), job);
    if (plan.transposed)
        matrix = matrix.getTranspose();
    if (const auto at = findFirstNonFinite(matrix.values)) {
        const std::size_t row = std::ranges::upper_bound(matrix.offsets, *at) - matrix.offsets.begin() - 1;
        throw Error(job.name, plan.getLocation(row), formatNonFiniteError(matrix.columns[*at], matrix.values[*at]));
    }
    if (plan.keptCount == plan.rows)
        return withPlannedWords(std::move(plan), std::move(matrix), job);
    SparseMatrix kept;
    kept.width = matrix.width;
    for (std::size_t i = 0; i < plan.keptCount; ++i)
        kept.appendRow(matrix.getRow(plan.getSourceRow(i)));
    return withPlannedWords(std::move(plan), std::move(kept), job);
}

LabelledRows filterMatrixRows(RowInfo rows, Embedding::Values values, ReadJob& job) {
    const std::vector<std::size_t> kept = job.selectRows(rows);
    if (kept.size() == rows.labels.size())
        return {std::move(rows), std::move(values)};
    const Embedding part = Embedding(std::move(rows), std::move(values)).selectRows(kept);
    return {*part.getRowInfo(), part.getDense() ? Embedding::Values(*part.getDense()) : *part.getSparse()};
}

} // namespace sparselens
