#include "core/eval/diagnostics/carry_over.h"

namespace sparselens {

Annotations transferAnnotations(const Annotations& annotations, const Embedding& from, const Embedding& to,
                                double minimum, const TaskContext& task) {
    const Matching matching = matchColumns(from, to, task);
    Annotations carried;
    for (const auto& [dimension, annotation] : annotations) {
        if (const std::optional<Partner>& partner = matching.partners.at(dimension);
            partner && partner->correlation >= minimum)
            carried[partner->dimension] = annotation;
    }
    return carried;
}

} // namespace sparselens
