#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sparselens {

/// Many strings in one buffer, without look-up.
class StringList {
public:
    void append(std::string_view text) {
        bytes_ += text;
        offsets_.push_back(bytes_.size());
    }
    void reserve(std::size_t count) { offsets_.reserve(count + 1); }
    void clear() {
        bytes_.clear();
        offsets_.resize(1);
    }

    [[nodiscard]] std::size_t size() const { return offsets_.size() - 1; }
    std::string_view operator[](std::size_t index) const {
        return {bytes_.data() + offsets_[index], offsets_[index + 1] - offsets_[index]};
    }
    /// The concatenation of all strings.
    [[nodiscard]] std::string_view getBytes() const { return bytes_; }

    bool operator==(const StringList&) const = default;

private:
    std::string bytes_;
    std::vector<std::size_t> offsets_{0};
};

} // namespace sparselens
