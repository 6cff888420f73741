#include "core/base/text.h"

#include <fmt/format.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>
#include <unicode/utf16.h>

namespace sparselens {
namespace {

bool isTabOrLineBreak(UChar32 codePoint) {
    return (codePoint >= '\t' && codePoint <= '\r') || codePoint == 0x2028 || codePoint == 0x2029;
}

bool isControlOrNoncharacter(UChar32 codePoint) {
    return codePoint < 0x20 || (codePoint >= 0x7f && codePoint <= 0x9f) || U_IS_UNICODE_NONCHAR(codePoint);
}

/// The directional marks U+200E, U+200F and U+061C are ordinary in right-to-left text and are not included.
bool isBidiControl(UChar32 codePoint) {
    return (codePoint >= 0x202a && codePoint <= 0x202e) || (codePoint >= 0x2066 && codePoint <= 0x2069);
}

} // namespace

std::string toLowerCase(std::string_view text) {
    std::string lower;
    icu::StringByteSink<std::string> sink(&lower);
    UErrorCode status = U_ZERO_ERROR;
    icu::CaseMap::utf8ToLower("", 0, {text.data(), std::int32_t(text.size())}, sink, nullptr, status);
    return lower;
}

std::string foldCase(std::string_view text) {
    std::string folded;
    icu::StringByteSink<std::string> sink(&folded);
    UErrorCode status = U_ZERO_ERROR;
    icu::Normalizer2::getNFKCCasefoldInstance(status)->normalizeUTF8(0, {text.data(), std::int32_t(text.size())}, sink,
                                                                     nullptr, status);
    return folded;
}

std::string sanitizeUtf8(std::string_view text) {
    std::string valid;
    return icu::UnicodeString::fromUTF8({text.data(), std::int32_t(text.size())}).toUTF8String(valid);
}

std::string sanitizeForDisplay(std::string_view text, DisplayTarget target) {
    constexpr char16_t replacementCharacter = 0xfffd;
    const bool isSingleLine = target == DisplayTarget::Document || target == DisplayTarget::TerminalLine;
    const icu::UnicodeString input = icu::UnicodeString::fromUTF8({text.data(), std::int32_t(text.size())});
    icu::UnicodeString output;
    for (std::int32_t index = 0; index < input.length();) {
        const UChar32 codePoint = input.char32At(index);
        const std::int32_t end = index + U16_LENGTH(codePoint);
        const bool isUnsafe = isTabOrLineBreak(codePoint) || isControlOrNoncharacter(codePoint) ||
                              (target != DisplayTarget::Document && isBidiControl(codePoint));
        if (isSingleLine && isTabOrLineBreak(codePoint)) {
            output.append(u' ');
        } else if (!isUnsafe || codePoint == '\n' || codePoint == '\t') {
            output.append(codePoint);
        } else if (target == DisplayTarget::TerminalJson) {
            for (std::int32_t unit = index; unit < end; ++unit)
                output.append(icu::UnicodeString::fromUTF8(fmt::format("\\u{:04x}", unsigned(input[unit]))));
        } else {
            output.append(replacementCharacter);
        }
        index = end;
    }
    std::string sanitized;
    return output.toUTF8String(sanitized);
}

std::string formatByteSize(std::uint64_t bytes) {
    for (const auto& [scale, unit] : {std::pair{1e9, "GB"}, {1e6, "MB"}, {1e3, "kB"}}) {
        if (double(bytes) >= scale)
            return fmt::format("{:.1f} {}", double(bytes) / scale, unit);
    }
    return fmt::format("{} B", bytes);
}

std::string formatCount(std::size_t count, std::string_view singular, std::string_view plural) {
    if (count != 1 && !plural.empty())
        return fmt::format("{} {}", fmt::group_digits(count), plural);
    return fmt::format("{} {}{}", fmt::group_digits(count), singular, count == 1 ? "" : "s");
}

} // namespace sparselens
