#pragma once

#include "core/factor/options.h"
#include "core/schema/step_descriptor.h"
#include "core/steps/common/view_settings.h"

namespace sparselens {

struct FitSettings {
    FitOptions options;
    std::vector<ViewSettings> views; ///< One for each input. An unset normalisation means chooseNormalization().
};

/// Factorises its inputs, one view each. The result has a model.
Step makeFitStep(const FitSettings& settings);
FitSettings parseFitSettings(const Json& stored);
extern const StepDescriptor fitKind;

std::vector<FitView> makeFitViews(std::span<const ViewSettings> views, Inputs inputs);
/// The parameters `lexicon`, `weight` and `normalize`, which a sweep has too.
void describeJointFit(ParameterList& list, JointLexicon& lexicon, ViewArguments& views);

inline constexpr InputGroup fittedInputs{"VECTORS", "One file for NNSE, several for JNNSE", 1, unlimitedCount};

} // namespace sparselens
