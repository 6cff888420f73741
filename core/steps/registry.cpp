#include "core/steps/registry.h"

#include "core/io/members.h"

namespace sparselens {

// A new kind is one line here. Each is defined in the directory of its name.
#define SPARSELENS_STEP_KINDS(KIND)                                                                                    \
    KIND(loadKind)                                                                                                     \
    KIND(fitKind)                                                                                                      \
    KIND(encodeKind)                                                                                                   \
    KIND(autoencoderKind)                                                                                              \
    KIND(predictKind)                                                                                                  \
    KIND(sweepKind)                                                                                                    \
    KIND(sweepModelKind)                                                                                               \
    KIND(healthKind)                                                                                                   \
    KIND(stabilityKind)                                                                                                \
    KIND(matchKind)                                                                                                    \
    KIND(interpretabilityKind)                                                                                         \
    KIND(similarityKind)                                                                                               \
    KIND(normsKind)                                                                                                    \
    KIND(dimensionsKind)                                                                                               \
    KIND(brainKind)                                                                                                    \
    KIND(reconstructionKind)                                                                                           \
    KIND(hypernymKind)                                                                                                 \
    KIND(ablationKind)                                                                                                 \
    KIND(contextKind)                                                                                                  \
    KIND(latticeKind)                                                                                                  \
    KIND(normalizeKind)                                                                                                \
    KIND(attachKind)                                                                                                   \
    KIND(restrictKind)                                                                                                 \
    KIND(intersectKind)                                                                                                \
    KIND(poolKind)                                                                                                     \
    KIND(concatKind)                                                                                                   \
    KIND(svdKind)

#define SPARSELENS_DECLARE_KIND(kind) extern const StepDescriptor kind;
SPARSELENS_STEP_KINDS(SPARSELENS_DECLARE_KIND)

std::span<const StepDescriptor* const> listStepKinds() {
#define SPARSELENS_KIND_ADDRESS(kind) &(kind),
    static constexpr std::array kinds{SPARSELENS_STEP_KINDS(SPARSELENS_KIND_ADDRESS)};
    return kinds;
}

const StepDescriptor* findStepKind(std::string_view name) {
    const auto found = std::ranges::find(listStepKinds(), name, &StepDescriptor::name);
    return found == listStepKinds().end() ? nullptr : *found;
}

const StepDescriptor& getStepKind(std::string_view name) {
    if (const StepDescriptor* kind = findStepKind(name))
        return *kind;
    throw Error("this release has no step kind " + quote(name));
}

ResultPtr runStep(const Step& step, Inputs inputs, const TaskContext& task, const FitExecution& execution) {
    const StepDescriptor& kind = getStepKind(step.kind);
    if (inputs.size() < kind.getMinInputCount())
        throw Error("a " + step.kind + " step requires at least " + formatCount(kind.getMinInputCount(), "input") +
                    ", got " + std::to_string(inputs.size()));
    return std::make_shared<const Result>(kind.run(step.settings, inputs, task, execution));
}

} // namespace sparselens
