#pragma once

#include <map>
#include <string>

namespace sparselens {

/// The user's annotation of one dimension.
struct Annotation {
    std::string label = {};
    std::string tags = {}; ///< Comma-separated.
    std::string note = {};

    bool operator==(const Annotation&) const = default;
};

/// Keyed by dimension. No entry is empty.
using Annotations = std::map<std::size_t, Annotation>;

} // namespace sparselens
