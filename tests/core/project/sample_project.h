#pragma once

#include "core/base/random.h"
#include "core/project/project.h"
#include "core/steps/fit/fit_step.h"
#include "core/steps/load/load_step.h"
#include "tests/support/test.h"

namespace sparselens::test {

/// GloVe text with seeded values.
inline std::string makeRandomVectors(std::size_t words, std::size_t dimensions, std::uint64_t seed = 1) {
    Random random(seed);
    std::string text;
    for (std::size_t row = 0; row < words; ++row) {
        text += "w" + std::to_string(row);
        for (std::size_t column = 0; column < dimensions; ++column)
            text.append({' ', char('1' + random.drawBelow(9))});
        text += '\n';
    }
    return text;
}

inline Step makeSmallFit(std::uint64_t seed = 0) {
    FitSettings settings{{}, {{Normalization::Columns, 1}}};
    settings.options.dimensions = 6;
    settings.options.maxIterations = 3;
    settings.options.seed = seed;
    return makeFitStep(settings);
}

inline ItemId addAndRun(Project& project, const std::string& name, const Step& step,
                        const std::vector<ItemId>& inputs = {}) {
    const ItemId id = project.add(name, step, inputs);
    project.run(id);
    return id;
}

} // namespace sparselens::test
