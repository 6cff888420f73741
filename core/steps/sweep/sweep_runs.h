#pragma once

#include "core/steps/sweep/sweep_step.h"

namespace sparselens {

Result runSweep(const SweepSettings& settings, Inputs inputs, const TaskContext& task);
Result runSweepModel(const Json& settings, Inputs inputs, const TaskContext& task);

std::vector<ResultTable> makeSweepTables(const Json& report);
Report makeSweepDetails(const Result& result);

} // namespace sparselens
