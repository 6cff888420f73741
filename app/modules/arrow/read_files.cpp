#include "app/modules/arrow/arrow_status.h"
#include "app/modules/arrow/commands.h"
#include "app/modules/arrow/convert_columns.h"

#include <algorithm>
#include <arrow/io/file.h>
#include <arrow/ipc/reader.h>
#include <arrow/record_batch.h>
#include <arrow/util/uri.h>
#include <atomic>
#include <deque>
#include <parquet/arrow/reader.h>
#include <parquet/file_reader.h>
#include <thread>

namespace sparselens {
namespace {

namespace fs = std::filesystem;
using VisitBatch = std::function<void(const arrow::RecordBatch&)>;

/// A batch of this size stays in the cache between decoding and sending.
constexpr std::int64_t batchBytes = 1 << 20;
constexpr std::int64_t minBatchRowCount = 64;
/// The most that a thread decodes ahead of the one that is sending.
constexpr std::size_t maxPendingBatchCount = 64;

/// The unit that one thread decodes: a row group of a Parquet file, or a whole Arrow file.
struct Part {
    fs::path file;
    std::shared_ptr<parquet::FileMetaData> metadata; ///< Null for Arrow.
    int rowGroup = 0;
};

std::shared_ptr<arrow::io::ReadableFile> openFile(const fs::path& file) {
    return takeValue(arrow::io::ReadableFile::Open(file.string()));
}

bool hasSignature(arrow::io::ReadableFile& file, std::string_view signature) {
    return std::string_view(*takeValue(file.ReadAt(0, std::int64_t(signature.size())))) == signature;
}

void readRowGroup(const Part& part, const VisitBatch& visit) {
    parquet::ReaderProperties properties;
    properties.enable_buffered_stream();
    properties.set_buffer_size(1 << 18);
    properties.set_page_checksum_verification(true);
    const auto group = part.metadata->RowGroup(part.rowGroup);
    std::int64_t bytes = group->total_byte_size();
    for (int column = 0; column < group->num_columns(); ++column)
        bytes = std::max(bytes, group->ColumnChunk(column)->num_values() * 4);
    parquet::ArrowReaderProperties arrowProperties(false);
    arrowProperties.set_pre_buffer(false);
    arrowProperties.set_batch_size(std::max(minBatchRowCount, batchBytes / (1 + bytes / group->num_rows())));

    parquet::arrow::FileReaderBuilder builder;
    checkStatus(builder.Open(openFile(part.file), properties, part.metadata));
    const auto reader = takeValue(builder.properties(arrowProperties)->Build());
    const auto batches = takeValue(reader->GetRecordBatchReader({part.rowGroup}));
    for (const auto& batch : *batches)
        visit(*takeValue(batch));
}

void readArrowFile(const fs::path& path, const VisitBatch& visit) {
    const auto visitSlices = [&](const arrow::RecordBatch& batch) {
        checkStatus(batch.ValidateFull());
        constexpr std::int64_t sliceRowCount = 1024;
        for (std::int64_t first = 0; first < batch.num_rows(); first += sliceRowCount)
            visit(*batch.Slice(first, sliceRowCount));
    };
    const auto file = takeValue(arrow::io::MemoryMappedFile::Open(path.string(), arrow::io::FileMode::READ));
    if (hasSignature(*openFile(path), "ARROW1")) {
        const auto reader = takeValue(arrow::ipc::RecordBatchFileReader::Open(file));
        for (int i = 0; i < reader->num_record_batches(); ++i)
            visitSlices(*takeValue(reader->ReadRecordBatch(i)));
    } else {
        const auto reader = takeValue(arrow::ipc::RecordBatchStreamReader::Open(file));
        for (const auto& batch : *reader)
            visitSlices(*takeValue(batch));
    }
}

/// Decodes parts on several threads, and sends their batches in order.
class TableSender {
public:
    TableSender(fs::path directory, const std::vector<fs::path>& files, StandardChannel& output)
        : directory_(std::move(directory)), output_(output) {
        for (const fs::path& path : files) {
            runForFile(path, [&] {
                const auto file = openFile(path);
                if (!hasSignature(*file, "PAR1") && path.extension() != ".parquet")
                    return parts_.push_back({path, nullptr});
                const auto metadata = parquet::ReadMetaData(file);
                schema_.rowCount += metadata->num_rows();
                for (int group = 0; group < metadata->num_row_groups(); ++group) {
                    if (metadata->RowGroup(group)->num_rows() > 0)
                        parts_.push_back({path, metadata, group});
                }
            });
        }
    }

    void sendTable() {
        {
            std::vector<std::jthread> threads(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
            for (std::jthread& thread : threads)
                thread = std::jthread([this] {
                    for (std::size_t part = 0; (part = startedCount_++) < parts_.size();)
                        sendPart(part);
                });
        }
        if (error_)
            std::rethrow_exception(error_);
        if (!isSchemaSent_)
            output_.send(ArrowMessage::Schema, schema_);
        output_.send(ArrowMessage::End);
    }

private:
    void runForFile(const fs::path& file, const std::function<void()>& action) const {
        try {
            action();
        } catch (const std::exception& error) {
            throw ShardError(directory_.empty() ? "" : file.lexically_relative(directory_).string(),
                             std::string("it cannot be read as Parquet or Arrow: ") + error.what());
        }
    }

    void waitForTurn(std::size_t part) const {
        for (std::size_t sent = sentCount_; sent != part; sent = sentCount_)
            sentCount_.wait(sent);
    }

    void sendPart(std::size_t index) {
        const Part& part = parts_[index];
        std::deque<FlatBatch> pending;
        const auto flush = [&] {
            waitForTurn(index);
            for (; !pending.empty() && !error_; pending.pop_front())
                sendBatch(pending.front());
            pending.clear();
        };
        const VisitBatch visit = [&](const arrow::RecordBatch& batch) {
            addPartitionColumns(part.file, pending.emplace_back(flattenBatch(batch)));
            if (sentCount_ == index || pending.size() >= maxPendingBatchCount)
                flush();
        };
        try {
            runForFile(part.file, [&] {
                if (!hasFailed_)
                    part.metadata ? readRowGroup(part, visit) : readArrowFile(part.file, visit);
                flush();
            });
        } catch (const ShardError&) {
            waitForTurn(index);
            if (!error_)
                error_ = std::current_exception();
            hasFailed_ = true;
        }
        ++sentCount_;
        sentCount_.notify_all();
    }

    /// A partitioned data set moves columns into the names of its directories, like "language=en".
    void addPartitionColumns(const fs::path& file, FlatBatch& flat) const {
        for (const fs::path& component :
             directory_.empty() ? fs::path() : file.lexically_relative(directory_).parent_path()) {
            const std::string name = component.string();
            const std::size_t equals = name.find('=');
            if (equals == name.npos || std::ranges::contains(flat.fields, name.substr(0, equals), &ArrowField::name))
                continue;
            const std::string value =
                name.ends_with("=__HIVE_DEFAULT_PARTITION__") ? "" : arrow::util::UriUnescape(name.substr(equals + 1));
            flat.fields.push_back({name.substr(0, equals), ArrowFieldType::Category});
            ArrowColumn& column = flat.batch.columns.emplace_back();
            for (std::size_t row = 0; row < flat.batch.rowCount; ++row)
                column.appendText(value);
        }
    }

    void sendBatch(FlatBatch& flat) {
        if (!std::exchange(isSchemaSent_, true)) {
            schema_.fields = flat.fields;
            output_.send(ArrowMessage::Schema, schema_);
        }
        // Shards can list the same columns in another order.
        ArrowBatch ordered{flat.batch.rowCount, {}};
        for (std::size_t i = 0; i < schema_.fields.size(); ++i) {
            const ArrowField& expected = schema_.fields[i];
            const auto found = i < flat.fields.size() && flat.fields[i].name == expected.name
                                   ? flat.fields.begin() + std::ptrdiff_t(i)
                                   : std::ranges::find(flat.fields, expected.name, &ArrowField::name);
            if (flat.fields.size() != schema_.fields.size() || found == flat.fields.end() ||
                (found->type == ArrowFieldType::List) != (expected.type == ArrowFieldType::List))
                throw std::runtime_error("its columns differ from those of the first shard");
            ordered.columns.push_back(std::move(flat.batch.columns[found - flat.fields.begin()]));
        }
        output_.send(ArrowMessage::Batch, ordered);
    }

    fs::path directory_;
    StandardChannel& output_;
    std::vector<Part> parts_;
    std::atomic<std::size_t> startedCount_ = 0;
    std::atomic<std::size_t> sentCount_ = 0;
    std::atomic<bool> hasFailed_ = false;
    // Only the thread whose turn it is accesses these.
    ArrowSchema schema_;
    bool isSchemaSent_ = false;
    std::exception_ptr error_;
};

} // namespace

void sendFiles(const fs::path& directory, const std::vector<fs::path>& files, StandardChannel& output) {
    TableSender(directory, files, output).sendTable();
}

} // namespace sparselens
