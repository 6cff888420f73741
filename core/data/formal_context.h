#pragma once

#include "core/base/index_lists.h"
#include "core/data/lexicon.h"

namespace sparselens {

/// A cross table: which object has which attribute.
struct FormalContext {
    Lexicon objects;
    Lexicon attributes;
    IndexLists rows; ///< Each object's attributes, ascending.

    [[nodiscard]] bool has(std::size_t object, std::size_t attribute) const;
    /// The subcontext with these objects and attributes.
    [[nodiscard]] FormalContext select(IndexSpan keptObjects, IndexSpan keptAttributes) const;

    bool operator==(const FormalContext&) const = default;
};

} // namespace sparselens
