#include "core/schema/step.h"

namespace sparselens {

const EmbeddingPtr& getVectors(const Input& input) {
    if (!input.result->vectors)
        throw Error(input.name, "the input has no vectors");
    return input.result->vectors;
}

} // namespace sparselens
