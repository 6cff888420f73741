#pragma once

#include "core/base/error.h"

#include <functional>

namespace sparselens {

/// An error whose message names parameters as `key`, in backquotes, so that each front end can use its own spelling.
/// what() has the bare keys, as a study spells them.
class ParameterError : public Error {
public:
    using SpellKey = std::function<std::string(const std::string& key)>;

    /// `detail` is appended unchanged, so it can hold users' text.
    explicit ParameterError(const std::string& pattern, const std::string& detail = {});
    /// The message of `problem`, which is not a pattern, then a semicolon and `advice`, which is.
    ParameterError(const Error& problem, const std::string& advice, const std::string& detail = {});

    [[nodiscard]] std::string formatMessage(const SpellKey& spellKey) const;

private:
    std::string prefix_;
    std::string pattern_;
    std::string detail_;
};

} // namespace sparselens
