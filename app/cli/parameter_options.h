#pragma once

#include "app/cli/arguments.h"
#include "core/schema/step_descriptor.h"

#include <deque>
#include <map>

namespace sparselens {

/// Generates options from parameters, and collects their values.
class ParameterOptions {
public:
    /// One option for each parameter that is not internal. With `isPerInput` every option can be repeated and takes the
    /// value "default"; use getInputArguments() then.
    void declare(Arguments& arguments, std::span<const Parameter> parameters, bool isPerInput = false);
    /// The option of a parameter that has been declared.
    [[nodiscard]] Option getOption(std::string_view key) const;

    [[nodiscard]] const Json& getArguments() const { return values_; }
    /// The arguments for input `index` of `inputCount`. Throws UsageError for an option with another number of values.
    [[nodiscard]] Json getInputArguments(std::size_t index, std::size_t inputCount) const;

private:
    void declareOne(Arguments& arguments, const Parameter& parameter, bool isPerInput);
    void addValue(const Parameter& parameter, const std::string& text, bool isPerInput);

    std::deque<Parameter> parameters_;
    std::map<std::string, Option, std::less<>> options_;
    Json values_ = Json::object();
};

/// The error's message with each parameter named as the command of `kind` names it.
std::string formatForCommandLine(const ParameterError& error, const StepDescriptor& kind);

} // namespace sparselens
