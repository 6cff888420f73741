#pragma once

#include "core/io/bytes/input_stream.h"

#include <vector>

namespace sparselens {

using Shape = std::vector<std::size_t>;

/// The product of the extents, or SIZE_MAX if that overflows.
std::size_t countElements(const Shape& shape);
/// E.g. "400 x 50".
std::string formatShape(const Shape& shape);

struct ElementType {
    enum Kind { Float, BrainFloat, Signed, Unsigned } kind = Float;
    std::size_t size = 4; ///< In bytes: 1, 2, 4 or 8.
    bool bigEndian = false;

    /// E.g. "float32".
    [[nodiscard]] std::string getName() const;
    /// Whether stored elements need no conversion.
    template <class T>
    [[nodiscard]] bool isAsInMemory() const {
        return kind == (std::is_integral_v<T> ? Signed : Float) && size == sizeof(T) && !bigEndian;
    }
    /// Converts stored elements to numbers. May overwrite the bytes.
    template <class T>
    void convert(std::span<char> bytes, std::span<T> out) const;
};

/// The elements of a numeric array as a file stores them, not yet read.
struct RawArray {
    InputStream stream;
    ElementType type;
    Shape shape;
    bool columnMajor = false;

    /// Converts the next elements, in stored order, to float, double or an integer. False on premature end of file.
    template <class T>
    [[nodiscard]] bool read(std::span<T> out);
    /// All elements in stored order. Throws Error if some are missing or a checksum fails.
    template <class T>
    std::vector<T> readAll();
};

} // namespace sparselens
