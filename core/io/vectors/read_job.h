#pragma once

#include "core/io/metadata/attach_metadata.h"
#include "core/io/metadata/row_condition.h"
#include "core/io/read_vectors.h"
#include "core/io/vectors/word_list.h"

namespace sparselens {

/// Vectors with their labels and metadata.
struct LabelledRows {
    RowInfo info;
    Embedding::Values values;
    RowOrigin origin = {}; ///< Needed only if ReadJob::selectRows() was not called.
};

/// State shared by all format readers: the request, the word filter and the diagnostics.
class ReadJob {
public:
    ReadJob(std::filesystem::path path, const ReadOptions& options, const TaskContext& task);

    const ReadOptions& options;
    const TaskContext& task;
    std::string name; ///< The input's name, for messages.
    std::string format;
    std::vector<std::string> detectedProperties;
    std::vector<Member> alternatives; ///< The other valid values of `member`.
    bool isPreview = false;           ///< If set, checks that need the whole file are skipped.

    TablePreview* tablePreview = nullptr; ///< If set, it is filled when the input is a table, even if reading fails.

    [[nodiscard]] const std::filesystem::path& getPath() const { return path_; }
    void warn(std::string location, std::string text);
    [[nodiscard]] std::size_t getRowLimit() const { return options.top.value_or(SIZE_MAX); }
    /// `readCount`, unless reading may have stopped there because of the row limit.
    [[nodiscard]] std::optional<std::size_t> getSourceRowCount(std::size_t readCount) const {
        return readCount == getRowLimit() ? std::nullopt : std::optional(readCount);
    }
    [[nodiscard]] const std::optional<RowCondition>& getCondition() const { return condition_; }

    /// Reads on to the checksum of compressed data, unless this is a preview or the options disable it.
    void verifyChecksum(InputStream& input) const;

    /// Throws Error if the declared shape is empty or exceeds the limits.
    void checkShape(std::size_t rows, std::size_t columns) const;
    /// Throws Error unless a dense matrix of that shape fits in memory.
    void checkMemory(std::size_t rows, std::size_t columns) const;

    /// Whether the word filter, if any, contains this word, ignoring case. Thread-safe.
    [[nodiscard]] bool isRequested(std::string_view word) const {
        return !listed_ || requestedWords_.findExactly(word);
    }
    /// False only if no requested word starts with this run of non-blanks. Thread-safe.
    [[nodiscard]] bool mayBeRequested(std::string_view start) const {
        return !listed_ || requestedPrefixes_.findExactly(start);
    }
    [[nodiscard]] bool hasWordFilter() const { return listed_.has_value(); }

    [[nodiscard]] bool hasLabels() const { return !options.labels.empty() || !options.labelMember.empty(); }
    /// The labels that the options specify. `counts` are the acceptable label counts.
    RowTable readLabels(std::vector<std::size_t> counts);
    /// Throws Error with both counts unless there is one label per row.
    void checkLabelCount(const RowTable& labels, std::size_t rows) const;
    /// "1", "2" and so on.
    RowInfo generateRowLabels(std::size_t rows);
    /// For a file whose rows have their words.
    void ignoreLabels();
    /// Attaches the metadata that the options specify to a file's rows, and returns those that the options keep.
    std::vector<std::size_t> selectRows(RowInfo& rows);
    void warnDuplicateWord(std::string_view word, const std::string& location, const std::string& firstLocation);

    /// Finalises the word list and the storage.
    LoadedVectors finish(LabelledRows rows);

private:
    Embedding keepListed(Embedding vectors);
    void attachRequestedMetadata(RowInfo& rows, RowOrigin origin);

    std::filesystem::path path_;
    std::optional<RowCondition> condition_;
    bool isNumbered_ = false;
    bool hasSelectedRows_ = false;
    std::optional<RowTable> listed_;
    Lexicon requestedWords_;
    Lexicon requestedPrefixes_;
    std::vector<Warning> warnings_;
    std::size_t unlistedWarnings_ = 0;
};

} // namespace sparselens
