#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sparselens {

/// Unicode lower case of UTF-8 text, whatever the locale. Bytes that are not UTF-8 pass through.
std::string toLowerCase(std::string_view text);

/// Unicode's NFKC_Casefold, under which texts that look alike are equal.
std::string foldCase(std::string_view text);

/// The text with each ill-formed sequence replaced by U+FFFD, for display and JSON. Words themselves stay bytes.
std::string sanitizeUtf8(std::string_view text);

enum class DisplayTarget {
    Document,     ///< One line of LaTeX, Markdown, HTML, XML, DOT or a figure. Tabs and line breaks become spaces.
    Terminal,     ///< Keeps tabs and line feeds, and replaces bidirectional embeddings, overrides and isolates.
    TerminalLine, ///< Like Terminal, but tabs and line breaks become spaces.
    TerminalJson, ///< Serialized JSON. What Terminal would replace becomes a JSON escape, so values are preserved.
};

/// Replaces ill-formed UTF-8, C0 and C1 control characters, DEL and noncharacters with U+FFFD. Writers of presentation
/// formats call it before they escape their own syntax. It is lossy, so data formats do not use it.
std::string sanitizeForDisplay(std::string_view text, DisplayTarget target = DisplayTarget::Document);

/// "1 word", "12,345 words". The plural defaults to the singular with an s.
std::string formatCount(std::size_t count, std::string_view singular, std::string_view plural = {});

/// E.g. "1.5 MB".
std::string formatByteSize(std::uint64_t bytes);

} // namespace sparselens
