#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <fast_float/fast_float.h>
#include <utility>

namespace sparselens {

constexpr std::uint64_t eachByte = 0x0101010101010101;

/// Bytes after the end of a text that takeFloat() may read. The byte at the end must not be a digit.
inline constexpr std::size_t floatParserPadding = 32;

/// The digits that start the eight bytes at `at`, as if zeros filled the rest, and how many there are.
inline std::pair<std::uint64_t, int> parseLeadingDigits(const char* at) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, at, sizeof bytes);
    bytes ^= '0' * eachByte;
    const std::uint64_t others = (bytes | (bytes + 0x76 * eachByte)) & 0x80 * eachByte;
    bytes &= ((others & -others) >> 7) - 1;
    bytes = (bytes * 10 + (bytes >> 8)) & 0x00ff00ff00ff00ff;
    bytes = (bytes * 100 + (bytes >> 16)) & 0x0000ffff0000ffff;
    return {(bytes * 10000 + (bytes >> 32)) & 0xffffffff, std::countr_zero(others) >> 3};
}

/// Returns where the number ends, or null. Nearly all values of embeddings look like -0.12345, and a general parser
/// spends most of its time on them in mispredicted branches, for the sign and the length. This has neither.
inline const char* takeFloat(const char* at, const char* end, char decimalMark, float& value) {
    const bool negative = *at == '-';
    const char* digits = at + negative;
    if (const auto whole = std::uint8_t(*digits - '0'); whole <= 9 && digits[1] == decimalMark) {
        auto [scaled, count] = parseLeadingDigits(digits + 2);
        scaled += whole * std::uint64_t(100'000'000);
        double scale = 1e8;
        if (count == 8) {
            const auto [more, moreCount] = parseLeadingDigits(digits + 10);
            scaled = scaled * 100'000'000 + more;
            scale = 1e16;
            count += moreCount;
        }
        const char* stop = digits + 2 + count;
        // Digits after the twelfth significant one are far below float32 resolution.
        while (count == 16 && scaled >= 1'000'000'000'000 && std::uint8_t(*stop - '0') <= 9)
            ++stop;
        if (std::uint8_t(*stop - '0') > 9 && (*stop | 0x20) != 'e') {
            const auto size = float(double(std::int64_t(scaled)) / scale);
            value = std::bit_cast<float>(std::bit_cast<std::uint32_t>(size) | std::uint32_t(negative) << 31);
            return stop;
        }
    }
    const fast_float::parse_options options(fast_float::chars_format::general, decimalMark);
    const auto [stop, error] = fast_float::from_chars_advanced(at, end, value, options);
    return error == std::errc() ? stop : nullptr;
}

} // namespace sparselens
