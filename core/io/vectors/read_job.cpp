#include "core/io/vectors/read_job.h"

#include "core/base/index_lists.h"
#include "core/base/memory.h"
#include "core/base/parameter_error.h"
#include "core/base/text.h"
#include "core/io/limits.h"
#include "core/io/metadata/metadata_lines.h"

#include <fmt/format.h>

#include <algorithm>

namespace sparselens {
namespace {

constexpr std::size_t maxWarnings = 1000;

Embedding convertStorage(Storage storage, Embedding vectors) {
    const bool isDense = !vectors.getSparse();
    if (isDense && storage == Storage::Sparse)
        return {vectors.getRowInfo(), convertToSparse(vectors)};
    if (isDense || storage != Storage::Dense)
        return vectors;
    Matrix values(vectors.getRowCount(), vectors.getDimensionCount());
    for (std::size_t i = 0; i < values.getRowCount(); ++i)
        vectors.copyRow(i, values.getRow(i));
    return {vectors.getRowInfo(), std::move(values)};
}

} // namespace

ReadJob::ReadJob(std::filesystem::path path, const ReadOptions& readOptions, const TaskContext& readTask)
    : options(readOptions), task(readTask), name(path.string()), path_(std::move(path)) {
    if (options.top == 0U)
        throw Error("the number of rows to keep must be at least 1");
    if (!options.where.empty())
        condition_.emplace(options.where);
    if (options.words.empty())
        return;
    listed_ = readWordList(options.words, {}, task);
    if (listed_->rows.labels.size() == 0)
        throw Error(listed_->name, "it lists no words");
    for (std::size_t i = 0; i < listed_->rows.labels.size(); ++i) {
        for (const std::string& word : {std::string(listed_->rows.labels[i]), toLowerCase(listed_->rows.labels[i])}) {
            requestedWords_.append(word);
            requestedPrefixes_.append(word.substr(0, word.find_first_of(" \t")));
        }
    }
}

void ReadJob::warn(std::string location, std::string text) {
    if (warnings_.size() < maxWarnings)
        warnings_.push_back({std::move(location), std::move(text)});
    else
        ++unlistedWarnings_;
}

void ReadJob::verifyChecksum(InputStream& input) const {
    if (isPreview || !options.verify.value_or(true))
        return;
    task.report("Verifying", std::nullopt);
    input.verify(task);
}

void ReadJob::checkShape(std::size_t rows, std::size_t columns) const {
    if (rows > maxRows || columns > maxColumns) {
        throw Error(name, fmt::format("it claims {} of {}; the limits are {} and {}", formatCount(rows, "row"),
                                      formatCount(columns, "value"), formatCount(maxRows, "row"),
                                      formatCount(maxColumns, "value")));
    }
    if (rows == 0 || columns == 0)
        throw Error(name, "it holds no vectors");
}

void ReadJob::checkMemory(std::size_t rows, std::size_t columns) const {
    checkAvailableMemory(
        double(rows) * double(columns) * sizeof(float), name + ": its vectors",
        "read only some rows, or convert them to an uncompressed .npy in C order, which is read from disk");
}

RowTable ReadJob::readLabels(std::vector<std::size_t> counts) {
    const std::filesystem::path& file = options.labels.empty() ? path_ : options.labels;
    const WordListOptions listOptions{options.labelColumn.empty() ? options.textColumn : options.labelColumn,
                                      std::move(counts), options.labelMember,
                                      options.metadata.empty() ? options.imageColumn : ""};
    RowTable labels = readWithMemberKey("label_member", [&] { return readWordList(file, listOptions, task); });
    if (!options.labelMetadata.empty())
        labels.rows = readMetadataLines(options.labelMetadata, labels.rows.labels, {}, task);
    detectedProperties.append_range(labels.choices);
    return labels;
}

void ReadJob::checkLabelCount(const RowTable& labels, std::size_t rows) const {
    const std::size_t count = labels.rows.labels.size();
    if (count == rows)
        return;
    const std::string cause =
        fmt::format("it has {}, but {} has {}", formatCount(count, "label"), name, formatCount(rows, "row"));
    if (count == rows + 1 && labels.choices.empty())
        throw ParameterError(Error(labels.name, cause), "if its first line is a header, name it with `label_column` ",
                             quote(labels.rows.labels[0]));
    throw Error(labels.name, count + 1 == rows && !labels.choices.empty()
                                 ? cause + "; a list with several columns starts with a header"
                                 : cause);
}

RowInfo ReadJob::generateRowLabels(std::size_t rows) {
    isNumbered_ = true;
    Lexicon words;
    words.reserve(rows);
    for (std::size_t row = 1; row <= rows; ++row) {
        task.throwIfCancelled();
        words.append(fmt::format_int(row).c_str());
    }
    return {std::move(words)};
}

void ReadJob::attachRequestedMetadata(RowInfo& rows, RowOrigin origin) {
    if (options.metadata.empty())
        return;
    origin.isNumbered = isNumbered_;
    const bool hasPictures = rows.findColumn(options.imageColumn) != nullptr;
    const AttachResult result =
        attachMetadata(rows, origin,
                       {options.metadata, options.metadataKey, isNumbered_ ? options.getTextColumn() : "",
                        hasPictures ? "" : options.imageColumn},
                       task);
    detectedProperties.push_back(result.description);
    warnings_.append_range(result.warnings);
}

void ReadJob::ignoreLabels() {
    if (hasLabels())
        warn({}, "the rows have their own words, so the labels were not used");
}

void ReadJob::warnDuplicateWord(std::string_view word, const std::string& location, const std::string& firstLocation) {
    warn(location, fmt::format("{} repeats {}; the first is kept", quote(word), firstLocation));
}

std::vector<std::size_t> ReadJob::selectRows(RowInfo& info) {
    hasSelectedRows_ = true;
    attachRequestedMetadata(info, {{}, getSourceRowCount(info.labels.size())});
    const Lexicon& labels = info.labels;
    const bool isPlainWordList = info.columns.empty() && info.labelHeading.empty();
    std::vector<std::size_t> rows;
    rows.reserve(listed_ ? 0 : std::min(labels.size(), getRowLimit()));
    std::size_t repeats = 0;
    for (std::size_t row = 0; row < std::min(labels.size(), getRowLimit()); ++row) {
        if (!isRequested(labels[row]))
            continue;
        const std::size_t first = labels.hasRepeats() ? *labels.findExactly(labels[row]) : row;
        if (first != row && options.repeats == Repeats::KeepFirst) {
            warnDuplicateWord(labels[row], formatLocation("row", row + 1), formatLocation("row", first + 1));
            continue;
        }
        if (first != row && repeats++ == 0 && options.repeats == Repeats::Detect && isPlainWordList &&
            !labels[row].contains(' ')) {
            warn(formatLocation("row", row + 1),
                 fmt::format("{} repeats row {}. All rows with repeated labels are kept, and a word is looked up as "
                             "its first; pool them to get one vector a word",
                             quote(labels[row]), first + 1));
        }
        rows.push_back(row);
    }
    return condition_ && !isPreview ? condition_->filterRows(info, std::move(rows), name) : rows;
}

Embedding ReadJob::keepListed(Embedding vectors) {
    // Each word was requested both verbatim and in lower case, because a streaming reader cannot know which form
    // occurs.
    const ListedRows found = vectors.words().getRows(listed_->rows.labels);
    if (found.rows.empty())
        throw Error(name, fmt::format("it has none of the words of {}, such as {}", listed_->name,
                                      found.missing.formatSample()));
    if (found.missing.size() > 0) {
        warn({}, fmt::format("it lacks {} of the {} listed, such as {}", fmt::group_digits(found.missing.size()),
                             formatCount(listed_->rows.labels.size(), "word"), found.missing.formatSample()));
    }
    return found.rows.size() == vectors.getRowCount() ? std::move(vectors) : vectors.selectRows(found.rows);
}

LoadedVectors ReadJob::finish(LabelledRows rows) {
    if (!hasSelectedRows_)
        attachRequestedMetadata(rows.info, std::move(rows.origin));
    if (isNumbered_ && rows.info.columns.empty() && rows.info.labelHeading.empty())
        warn({}, "the rows have no words, so they are numbered from 1; name them with --labels FILE");
    Embedding vectors(std::move(rows.info), std::move(rows.values));
    if (condition_ && !hasSelectedRows_ && !isPreview && vectors.getRowCount() > 0) {
        const auto kept =
            condition_->filterRows(*vectors.getRowInfo(), makeIndexRange<std::size_t>(vectors.getRowCount()), name);
        if (kept.size() < vectors.getRowCount())
            vectors = vectors.selectRows(kept);
    }
    if (listed_)
        vectors = keepListed(std::move(vectors));
    checkShape(vectors.getRowCount(), vectors.getDimensionCount());
    vectors = convertStorage(options.storage, std::move(vectors));
    if (const SparseMatrix* sparse = vectors.getSparse())
        detectedProperties.push_back(fmt::format("sparse ({:.0f}% zeros)", 100 * sparse->computeSparsity()));
    if (unlistedWarnings_ > 0)
        warnings_.push_back({{}, "and " + formatCount(unlistedWarnings_, "more warning")});
    return {std::make_shared<const Embedding>(std::move(vectors)), nullptr, format, detectedProperties,
            std::move(warnings_)};
}

} // namespace sparselens
