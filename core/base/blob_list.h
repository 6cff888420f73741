#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sparselens {

/// Byte strings in an anonymous temporary file, so that they take no memory until they are read.
class BlobList {
public:
    /// Both throw Error if the temporary file cannot be written.
    BlobList();
    void append(std::string_view bytes);

    [[nodiscard]] std::size_t size() const { return offsets_.size() - 1; }
    [[nodiscard]] bool isEmpty(std::size_t index) const { return offsets_[index] == offsets_[index + 1]; }
    /// Thread-safe.
    [[nodiscard]] std::string read(std::size_t index) const;

private:
    std::shared_ptr<std::FILE> file_;
    std::vector<std::uint64_t> offsets_{0};
};

} // namespace sparselens
