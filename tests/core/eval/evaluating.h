#pragma once

#include "core/steps/common/evaluation_step.h"
#include "core/steps/load/load_step.h"
#include "core/steps/registry.h"
#include "tests/support/test.h"

namespace sparselens::test {

inline Input loadModel(const std::filesystem::path& file) {
    return {file.filename().string(), runStep(loadStep({.path = file, .hashFiles = false}), {})};
}

inline ResultPtr evaluate(const StepDescriptor& kind, const std::vector<Input>& models,
                          const EvaluationSettings& settings) {
    return runStep(makeEvaluationStep(kind, settings), models);
}

} // namespace sparselens::test
