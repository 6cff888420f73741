#pragma once

#include "core/data/rdm.h"
#include "core/io/arrays/array_file.h"

#include <array>

namespace sparselens {

enum class RdmKind {
    Detect, ///< From the diagonal, or from what the file states.
    Distance,
    Similarity, ///< Read as the distance 1 - similarity.
    Patterns    ///< A row of responses for each word. The distance is 1 - Pearson's r.
};
inline constexpr std::array<std::string_view, 4> rdmKindNames{"auto", "distance", "similarity", "patterns"};

/// Unvalidated values from a file. NaN is missing.
struct RdmValues {
    std::string location; ///< The file and member, for messages.
    std::string name;
    std::shared_ptr<const Lexicon> items;
    std::vector<double> values; ///< Square, condensed or, for Patterns, one row per item.
    RdmKind kind = RdmKind::Detect;
};

/// The item count with this number of pairs, if one exists.
std::optional<std::size_t> inferItemCount(std::size_t pairs);

/// Validates the values and resolves `kind`. Throws Error if they are asymmetric or the kind cannot be detected.
Rdm buildRdm(RdmValues& raw, const TaskContext& task);

} // namespace sparselens
