#pragma once

#include "core/schema/step_descriptor.h"

namespace sparselens {

/// Encodes new words with the dictionary, coding rule and normalisation of its first input, a model. The other inputs
/// are vectors, and `views` specifies which of the model's views each one is; if it is empty, order and column count
/// determine it.
Step makeEncodeStep(const std::vector<std::size_t>& views = {});

/// The `views` that makeEncodeStep() was given.
std::vector<std::size_t> parseEncodeViews(const Json& stored);
extern const StepDescriptor encodeKind;

// For the kinds that encode their inputs first.

/// 1-based for users. An encode step stores them 0-based.
using ViewNumbers = std::vector<std::size_t>;

void describeEncode(ParameterList& list, ViewNumbers& views);
void validateEncode(const ViewNumbers& views, std::size_t inputCount);
Result runEncode(const ViewNumbers& views, Inputs inputs, const TaskContext& task);

} // namespace sparselens
