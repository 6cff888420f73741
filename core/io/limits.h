#pragma once

#include <cstddef>

namespace sparselens {

// Input limits of the readers. docs/formats.md lists them for users.
inline constexpr std::size_t maxRows = 100'000'000;
inline constexpr std::size_t maxColumns = 1'000'000;
/// The maximum excess of a sparse matrix's row or column count over its entry count.
inline constexpr std::size_t maxEmptySparseRows = 1'000'000;
inline constexpr std::size_t maxWordBytes = 64 << 10;
inline constexpr std::size_t maxLineBytes = 64 << 20;
/// For inputs parsed in memory: tables, lists, sheets and JSON.
inline constexpr std::size_t maxDocumentBytes = 1 << 30;
inline constexpr std::size_t maxMembers = 100'000;
inline constexpr int maxNesting = 8;
/// Of a dotted key in a study, and of the objects and arrays in run.json.
inline constexpr int maxKeyDepth = 16;

} // namespace sparselens
