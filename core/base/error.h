#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace sparselens {

/// Invalid input or a failed operation. The message is user-facing and is displayed verbatim.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& cause) : std::runtime_error(cause) {}
    Error(const std::string& file, const std::string& cause) : Error(file + ": " + cause) {}
    /// `location` is e.g. "line 12" or "row 3".
    Error(const std::string& file, const std::string& location, const std::string& cause)
        : Error(file + ", " + location, cause) {}
};

/// The system's error message for errno.
inline std::string getErrnoMessage() {
    return std::generic_category().message(errno);
}

/// A user-facing diagnostic about a result that is still valid.
struct Warning {
    std::string location; ///< E.g. "line 12"; empty if it concerns the whole input.
    std::string text;

    [[nodiscard]] std::string getMessage() const { return location.empty() ? text : location + ": " + text; }
    bool operator==(const Warning&) const = default;
};

} // namespace sparselens
