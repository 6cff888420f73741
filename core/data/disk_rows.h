#pragma once

#include <memory>
#include <span>
#include <string>

namespace sparselens {

/// A file-backed dense matrix. Reads are thread-safe.
struct DiskRows {
    class File {
    public:
        virtual ~File() = default;
        virtual void read(std::size_t row, std::span<float> out) const = 0;
        /// Starts asynchronous read-ahead of a row.
        virtual void prefetch(std::size_t row) const = 0;
    };

    std::shared_ptr<const File> file;
    std::size_t height = 0;
    std::size_t width = 0;
    std::string hash; ///< Of its values as float32.

    [[nodiscard]] std::size_t getRowCount() const { return height; }
};

} // namespace sparselens
