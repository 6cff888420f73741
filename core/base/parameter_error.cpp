#include "core/base/parameter_error.h"

#include <ranges>

namespace sparselens {
namespace {

std::string substituteKeys(std::string_view pattern, const ParameterError::SpellKey& spellKey) {
    std::string text;
    for (const auto& [index, part] : pattern | std::views::split('`') | std::views::enumerate) {
        const std::string piece(std::from_range, part);
        text += index % 2 == 1 && spellKey ? spellKey(piece) : piece;
    }
    return text;
}

} // namespace

ParameterError::ParameterError(const std::string& pattern, const std::string& detail)
    : Error(substituteKeys(pattern, {}) + detail), pattern_(pattern), detail_(detail) {}

ParameterError::ParameterError(const Error& problem, const std::string& advice, const std::string& detail)
    : Error(problem.what() + ("; " + substituteKeys(advice, {})) + detail), prefix_(problem.what() + std::string("; ")),
      pattern_(advice), detail_(detail) {}

std::string ParameterError::formatMessage(const SpellKey& spellKey) const {
    return prefix_ + substituteKeys(pattern_, spellKey) + detail_;
}

} // namespace sparselens
