#pragma once

#include "ui/shell/datasets/test_data.h"

namespace sparselens {

enum class DimensionTest { None, RefitEach, RefitJointly, AsTheyAre };

/// The evaluations that one click on Evaluate requests.
struct EvaluationPlan {
    std::vector<ItemId> models;
    std::vector<TestData> data = {};
    bool predictsProperties = true;
    DimensionTest dimensionTest = DimensionTest::RefitEach;
    std::size_t refitDimensions = 200;
    std::optional<Normalization> normalization = {}; ///< Of the dense models.
    std::uint64_t seed = 0;
    std::optional<std::size_t> resamples = {};
    std::optional<std::size_t> permutations = {};
    std::optional<std::size_t> shuffles = {};
};

/// The plan that repeats an evaluation.
EvaluationPlan makePlan(const Item& evaluation);

struct PlannedStep {
    std::string name;
    const StepDescriptor* kind;
    EvaluationSettings settings;
    std::vector<ItemId> inputs;
};

/// Throws Error if the plan is incomplete.
std::vector<PlannedStep> makeSteps(const EvaluationPlan& plan, const Catalogue& items);

} // namespace sparselens
