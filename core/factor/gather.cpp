#include "core/factor/gather.h"

#include "core/base/parallel.h"
#include "core/base/system.h"

#include <algorithm>
#include <numeric>

namespace sparselens {

SparseMatrix collectBlockCodes(std::span<const CodeBlock> blocks, std::size_t words, std::size_t atoms) {
    SparseMatrix all;
    all.width = atoms;
    all.offsets.resize(words + 1);
    for (const CodeBlock& block : blocks) {
        for (std::size_t i = 0; i < block.codes.getRowCount(); ++i)
            all.offsets[block.rows[i] + 1] = block.codes.getRow(i).size();
    }
    std::partial_sum(all.offsets.begin(), all.offsets.end(), all.offsets.begin());
    const auto allocate = [&](auto& array) {
        array.reserve(all.offsets.back());
        preferHugePages(array.data());
        array.resize(all.offsets.back());
    };
    forEachBlockInParallel(
        2, 1, [&](std::size_t array, std::size_t) { array == 0 ? allocate(all.columns) : allocate(all.values); });
    forEachBlockInParallel(blocks.size(), 1, [&](std::size_t b, std::size_t) {
        const CodeBlock& block = blocks[b];
        for (std::size_t i = 0; i < block.codes.getRowCount(); ++i) {
            const SparseRow code = block.codes.getRow(i);
            std::ranges::copy(code.columns, all.columns.data() + all.offsets[block.rows[i]]);
            std::ranges::copy(code.values, all.values.data() + all.offsets[block.rows[i]]);
        }
    });
    return all;
}

void moveCodes(CodeBlock& block, SparseMatrix& all, std::size_t expectedNonZeros) {
    // Growing would briefly hold two copies. Reserved capacity that is never written takes no physical memory.
    if (all.values.size() + block.codes.values.size() > all.values.capacity()) {
        const std::size_t availableSize = std::max(expectedNonZeros, all.values.size()) * 5 / 4;
        all.columns.reserve(availableSize);
        all.values.reserve(availableSize);
    }
    all.offsets.resize(block.rows.front() + 1, all.values.size());
    for (std::size_t i = 0; i < block.rows.size(); ++i)
        all.appendRow(block.codes.getRow(i));
    block = {};
}

SparseMatrix gatherRows(SparseMatrix own, const Communicator& communicator, Receivers receivers) {
    if (communicator.size() == 1)
        return own;
    const bool receives = receivers == Receivers::All || communicator.isRoot();
    std::vector<std::uint32_t> sizes(own.getRowCount());
    for (std::size_t row = 0; row < own.getRowCount(); ++row)
        sizes[row] = std::uint32_t(own.getRow(row).size());
    communicator.sum(std::span(sizes));
    SparseMatrix all;
    all.width = own.width;
    for (const std::uint32_t size : sizes)
        all.offsets.push_back(all.offsets.back() + size);
    all.columns.reserve(receives ? all.offsets.back() : 0);
    all.values.reserve(all.columns.capacity());

    // Summing with the other processes' zeros is a copy. Chunked, so that only a receiver ever holds all codes.
    constexpr std::size_t rowsAtOnce = 1 << 14;
    for (std::size_t first = 0; first < own.getRowCount(); first += rowsAtOnce) {
        const std::size_t last = std::min(first + rowsAtOnce, own.getRowCount());
        std::vector<std::uint32_t> columns(all.offsets[last] - all.offsets[first]);
        std::vector<float> values(columns.size());
        for (std::size_t row = first; row < last; ++row) {
            std::ranges::copy(own.getRow(row).columns, columns.data() + (all.offsets[row] - all.offsets[first]));
            std::ranges::copy(own.getRow(row).values, values.data() + (all.offsets[row] - all.offsets[first]));
        }
        communicator.sum(std::span(columns));
        communicator.sum(std::span(values));
        if (receives) {
            all.columns.insert(all.columns.end(), columns.begin(), columns.end());
            all.values.insert(all.values.end(), values.begin(), values.end());
        }
    }
    return receives ? std::move(all) : std::move(own);
}

} // namespace sparselens
