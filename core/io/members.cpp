#include "core/io/members.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sparselens {
namespace {

Error makeSelectionProblem(const std::string& file, const std::string& requested) {
    return {file, requested.empty() ? "it holds several things" : "it holds nothing named " + quote(requested)};
}

std::string formatMemberList(const std::vector<Member>& members) {
    constexpr std::size_t visible = 20;
    std::string text;
    for (std::size_t i = 0; i < std::min(members.size(), visible); ++i)
        text += fmt::format("\n  {} ({})", sanitizeUtf8(members[i].name), members[i].description);
    return members.size() > visible ? fmt::format("{}\n  and {} more", text, members.size() - visible) : text;
}

} // namespace

MemberSelectionError::MemberSelectionError(const std::string& file, const std::string& requested,
                                           std::vector<Member> members)
    : ParameterError(makeSelectionProblem(file, requested), "choose one with `member`:", formatMemberList(members)),
      problem_(makeSelectionProblem(file, requested)), members_(std::move(members)) {}

ParameterError MemberSelectionError::getErrorForKey(std::string_view key) const {
    return {problem_, key.empty() ? "save one as a file of its own:" : fmt::format("choose one with `{}`:", key),
            formatMemberList(members_)};
}

std::size_t chooseMember(const std::string& file, const std::vector<Member>& members, const std::string& requested) {
    if (members.empty())
        throw Error(file, "it holds nothing to read");
    if (requested.empty() && members.size() == 1)
        return 0;
    const auto found = std::ranges::find(members, requested, &Member::name);
    if (found == members.end())
        throw MemberSelectionError(file, requested, members);
    return found - members.begin();
}

std::string quote(std::string_view text) {
    constexpr std::size_t visible = 60;
    std::string start(text.substr(0, visible));
    std::ranges::replace_if(start, [](unsigned char byte) { return byte < ' '; }, ' ');
    return '"' + sanitizeUtf8(start) + (text.size() > visible ? "...\"" : "\"");
}

} // namespace sparselens
