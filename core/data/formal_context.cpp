#include "core/data/formal_context.h"

#include <algorithm>
#include <optional>

namespace sparselens {

bool FormalContext::has(std::size_t object, std::size_t attribute) const {
    return std::ranges::binary_search(rows[object], attribute);
}

FormalContext FormalContext::select(IndexSpan keptObjects, IndexSpan keptAttributes) const {
    FormalContext part;
    std::vector<std::optional<std::uint32_t>> indices(attributes.size());
    for (const std::uint32_t attribute : keptAttributes) {
        indices[attribute] = std::uint32_t(part.attributes.size());
        part.attributes.append(attributes[attribute]);
    }
    part.objects.reserve(keptObjects.size());
    for (const std::uint32_t object : keptObjects) {
        part.objects.append(objects[object]);
        for (const std::uint32_t attribute : rows[object]) {
            if (indices[attribute])
                part.rows.entries.push_back(*indices[attribute]);
        }
        part.rows.endList();
    }
    return part;
}

} // namespace sparselens
