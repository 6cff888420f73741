#include "core/io/tables/text_blocks.h"

#include "core/base/text.h"
#include "core/io/limits.h"
#include "core/io/tables/fast_number.h"
#include "core/io/tables/fields.h"

#include <algorithm>
#include <atomic>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

namespace sparselens {
namespace {

/// A block and its values fit in the per-core cache.
constexpr std::size_t textBlockBytes = 256 << 10;
/// A quote that is not closed within this distance is an ordinary character.
constexpr std::size_t maxQuotedBytes = 16 << 20;

Error makeLineLengthError(const std::string& file) {
    return {file, "it has a line longer than the limit of " + formatByteSize(maxLineBytes)};
}

/// Splits a stream into blocks of whole records.
class BlockSplitter {
public:
    BlockSplitter(InputStream& input, std::string_view separators) : input_(input), separators_(separators) {}

    /// False at the end of the stream.
    bool readBlock(TextBlock& block) {
        if (isAtEnd_)
            return false;
        std::size_t size = carried_.size();
        block.buffer.resize(std::max(block.buffer.size(), size));
        carried_.copy(block.buffer.data(), size);
        block.size = 0;
        try {
            while (block.size == 0 && !isAtEnd_) {
                if (size > maxLineBytes)
                    throw makeLineLengthError(input_.getName());
                const std::size_t requested = std::max(textBlockBytes, size);
                block.buffer.resize(std::max(block.buffer.size(), size + requested + floatParserPadding + 1));
                const std::size_t count = input_.read({block.buffer.data() + size, requested});
                size += count;
                isAtEnd_ = count == 0;
                block.size = findLastRecordEnd({block.buffer.data(), size}, size > maxQuotedBytes ? "" : separators_);
            }
        } catch (const CorruptStreamError&) {
            block.streamError = std::current_exception();
            return isAtEnd_ = true;
        }
        if (isAtEnd_ && size > 0) {
            block.isUnterminated = block.buffer[size - 1] != '\n';
            if (block.isUnterminated)
                block.buffer[size++] = '\n';
            block.size = size;
        }
        carried_.assign(block.buffer, block.size, size - block.size);
        return true;
    }

private:
    InputStream& input_;
    std::string_view separators_;
    std::string carried_;
    bool isAtEnd_ = false;
};

} // namespace

std::string_view peekRecords(InputStream& input, std::string_view separators, std::size_t skipLines) {
    for (std::size_t size = textBlockBytes;; size *= 4) {
        const std::string_view head = input.peek(size);
        if (head.size() < size)
            return head;
        std::size_t recordsEnd = findLastRecordEnd(head, size > maxQuotedBytes ? "" : separators);
        // GloVe has a quote as a word. Looking for its closing quote would buffer up to maxLineBytes.
        std::string_view rest = head.substr(recordsEnd);
        if (const std::string_view line = takeLine(rest);
            line.starts_with("\" ") && !rest.empty() && line.find_first_of(separators) == line.npos)
            recordsEnd = findLastRecordEnd(head, "");
        const std::string_view records = head.substr(0, recordsEnd);
        const auto lineCount = std::size_t(std::ranges::count(records, '\n'));
        if (size >= maxLineBytes && lineCount == 0)
            throw makeLineLengthError(input.getName());
        if (size >= maxLineBytes || (lineCount >= 16 && lineCount - 16 >= skipLines))
            return records;
    }
}

void parseTextBlocks(InputStream& input, std::string_view separators, std::size_t firstLine,
                     const std::function<void(TextBlock&)>& parse, const std::function<bool(const TextBlock&)>& consume,
                     const TaskContext& task) {
    BlockSplitter splitter(input, separators);
    // Blocks exit the pipeline in order, so the reused one is always free.
    std::vector<TextBlock> blocks(std::min(2 * tbb::this_task_arena::max_concurrency(), 32));
    std::size_t startedCount = 0;
    std::atomic<bool> isStopped = false;
    std::atomic<double> fraction = -1;

    const auto splitStage = [&](tbb::flow_control& flow) {
        TextBlock* block = &blocks[startedCount++ % blocks.size()];
        if (isStopped || !splitter.readBlock(*block))
            flow.stop();
        fraction = input.getFraction().value_or(-1);
        return block;
    };
    const auto parseStage = [&](TextBlock* block) {
        block->clear();
        block->lineCount = 0;
        parse(*block);
        return block;
    };
    const auto consumeStage = [&](TextBlock* block) {
        block->firstNumber = firstLine;
        isStopped = isStopped || !consume(*block);
        try {
            if (block->streamError && !isStopped)
                std::rethrow_exception(block->streamError);
        } catch (const CorruptStreamError& error) {
            throw CorruptStreamError(input.getName(), formatLocation("line", firstLine), error);
        }
        firstLine += block->lineCount;
        task.report("Reading", fraction < 0 ? std::nullopt : std::optional<double>(fraction));
    };
    tbb::parallel_pipeline(blocks.size(),
                           tbb::make_filter<void, TextBlock*>(tbb::filter_mode::serial_in_order, splitStage) &
                               tbb::make_filter<TextBlock*, TextBlock*>(tbb::filter_mode::parallel, parseStage) &
                               tbb::make_filter<TextBlock*, void>(tbb::filter_mode::serial_in_order, consumeStage));
}

} // namespace sparselens
