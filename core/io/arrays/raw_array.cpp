#include "core/io/arrays/raw_array.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

namespace sparselens {
namespace {

static_assert(std::endian::native == std::endian::little, "the binary formats are read and written as memory is");

float fromHalf(std::uint16_t bits) {
    // Moved into a float's fields, the exponent is too small by 112, also for subnormal values.
    const std::uint32_t moved = std::uint32_t(bits & 0x7fff) << 13;
    const float size =
        moved >= 0x0f800000 ? std::bit_cast<float>(moved | 0x7f800000) : std::bit_cast<float>(moved) * 0x1p112F;
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(size) | std::uint32_t(bits & 0x8000) << 16);
}

template <class Stored, class T, class Decode = std::identity>
void convertElements(const char* bytes, std::span<T> out, Decode decode = {}) {
    for (std::size_t i = 0; i < out.size(); ++i) {
        Stored stored;
        std::memcpy(&stored, bytes + i * sizeof stored, sizeof stored);
        // An index that wrapped around could appear valid.
        if constexpr (std::is_same_v<T, std::uint32_t> && std::is_integral_v<Stored> && sizeof stored > sizeof(T))
            stored = Stored(std::min<std::uint64_t>(stored, UINT32_MAX));
        out[i] = T(decode(stored)); // NOLINT(bugprone-signed-char-misuse): int8 holds numbers here
    }
}

template <class Signed, class T>
void convertIntegers(ElementType type, const char* bytes, std::span<T> out) {
    if (type.kind == ElementType::Signed)
        convertElements<Signed>(bytes, out);
    else
        convertElements<std::make_unsigned_t<Signed>>(bytes, out);
}

template <class T>
void convertAnyElements(ElementType type, const char* bytes, std::span<T> out) {
    if (type.kind == ElementType::BrainFloat)
        convertElements<std::uint16_t>(bytes, out, [](std::uint32_t bits) { return std::bit_cast<float>(bits << 16); });
    else if (type.kind == ElementType::Float && type.size == 2)
        convertElements<std::uint16_t>(bytes, out, [](std::uint16_t bits) { return fromHalf(bits); });
    else if (type.kind == ElementType::Float && type.size == 4)
        convertElements<float>(bytes, out);
    else if (type.kind == ElementType::Float)
        convertElements<double>(bytes, out);
    else if (type.size == 1)
        convertIntegers<std::int8_t>(type, bytes, out);
    else if (type.size == 2)
        convertIntegers<std::int16_t>(type, bytes, out);
    else if (type.size == 4)
        convertIntegers<std::int32_t>(type, bytes, out);
    else
        convertIntegers<std::int64_t>(type, bytes, out);
}

} // namespace

std::size_t countElements(const Shape& shape) {
    std::size_t count = 1;
    for (const std::size_t extent : shape)
        count = extent != 0 && count > SIZE_MAX / extent ? SIZE_MAX : count * extent;
    return count;
}

std::string formatShape(const Shape& shape) {
    return shape.empty() ? "1" : fmt::format("{}", fmt::join(shape, " x "));
}

std::string ElementType::getName() const {
    return std::array{"float", "bfloat", "int", "uint"}.at(kind) + std::to_string(8 * size);
}

template <class T>
void ElementType::convert(std::span<char> bytes, std::span<T> out) const {
    for (std::size_t i = 0; bigEndian && i < out.size(); ++i)
        std::ranges::reverse(bytes.subspan(i * size, size));
    convertAnyElements(*this, bytes.data(), out);
}

template <class T>
bool RawArray::read(std::span<T> out) {
    if (std::is_integral_v<T> && type.kind != ElementType::Signed && type.kind != ElementType::Unsigned)
        throw Error(stream.getName(), "it should hold integers, not " + type.getName());
    if (type.isAsInMemory<T>())
        return stream.fill({reinterpret_cast<char*>(out.data()), out.size_bytes()});

    std::array<char, 64 << 10> block; // NOLINT(cppcoreguidelines-pro-type-member-init)
    while (!out.empty()) {
        const std::size_t count = std::min(out.size(), block.size() / type.size);
        if (!stream.fill({block.data(), count * type.size}))
            return false;
        type.convert(block, out.first(count));
        out = out.subspan(count);
    }
    return true;
}

template <class T>
std::vector<T> RawArray::readAll() {
    const std::size_t count = countElements(shape);
    std::vector<T> values;
    values.reserve(std::min<std::size_t>(count, stream.getRemainingBytes().value_or(1 << 24) / type.size));
    while (values.size() < count) {
        const std::size_t held = values.size();
        values.resize(held + std::min<std::size_t>(count - held, 1 << 16));
        if (!read(std::span(values).subspan(held)))
            throw Error(stream.getName(), "the file ends before the last of its " + formatCount(count, "value"));
    }
    stream.verify({});
    return values;
}

template void ElementType::convert(std::span<char>, std::span<float>) const;
template bool RawArray::read(std::span<float>);
template std::vector<float> RawArray::readAll();
template std::vector<double> RawArray::readAll();
template std::vector<std::int64_t> RawArray::readAll();
template std::vector<std::uint32_t> RawArray::readAll();

} // namespace sparselens
