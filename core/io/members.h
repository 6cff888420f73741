#pragma once

#include "core/base/parameter_error.h"

#include <string>
#include <vector>

namespace sparselens {

/// An item in a container: an archive entry, a sheet or an array.
struct Member {
    std::string name;
    std::string description; ///< E.g. "400 x 50" or "12 kB".
};

/// A file holds several candidates, and none or an unknown one was named.
class MemberSelectionError : public ParameterError {
public:
    MemberSelectionError(const std::string& file, const std::string& requested, std::vector<Member> members);
    [[nodiscard]] const std::vector<Member>& getMembers() const { return members_; }

    [[nodiscard]] ParameterError getErrorForKey(std::string_view key) const;

    std::string entry; ///< If they are inside an entry of an archive: its name, then "/".

private:
    Error problem_;
    std::vector<Member> members_;
};

/// The index of the member named `requested` or, if that is empty, of the only one. Throws MemberSelectionError
/// otherwise.
std::size_t chooseMember(const std::string& file, const std::vector<Member>& members, const std::string& requested);

/// Calls `read` for a file whose member the parameter `key` names, or none does if `key` is empty.
template <class Read>
auto readWithMemberKey(std::string_view key, Read read) {
    try {
        return read();
    } catch (const MemberSelectionError& error) {
        throw error.getErrorForKey(key);
    }
}

/// Quoted, sanitized to valid UTF-8 without control characters, and truncated, for messages.
std::string quote(std::string_view text);

} // namespace sparselens
