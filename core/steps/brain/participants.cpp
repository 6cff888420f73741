#include "core/steps/brain/brain_step.h"

#include <ranges>

namespace sparselens {
namespace {

/// Each source's name and participants.
std::vector<std::pair<std::string, std::vector<std::size_t>>> getSourceMembers(const BrainReport& report) {
    std::vector<std::pair<std::string, std::vector<std::size_t>>> sources;
    for (const GroupScores& group : report.groups) {
        if (group.members.size() > 1)
            sources.emplace_back(group.name + ", mean", group.members);
    }
    for (std::size_t index = 0; const ParticipantScores& participant : report.participants)
        sources.emplace_back(participant.group + ' ' + participant.name, std::vector{index++});
    return sources;
}

} // namespace

std::vector<std::string> getParticipantNames(const BrainReport& report) {
    return {std::from_range, getSourceMembers(report) | std::views::keys};
}

std::vector<RdmSource> getParticipantSources(const Result& result) {
    const BrainReport report = result.report;
    std::vector<std::shared_ptr<const Rdm>> rdms;
    for (const ParticipantScores& participant : report.participants) {
        const std::string prefix = std::to_string(rdms.size()) + '/';
        rdms.push_back(std::make_shared<const Rdm>(
            participant.name, participant.group,
            std::make_shared<const Lexicon>(getStoredArray<Lexicon>(result, prefix + "items")),
            getStoredArray<std::vector<double>>(result, prefix + "distances")));
    }
    std::vector<RdmSource> sources;
    for (const auto& [name, members] : getSourceMembers(report)) {
        sources.push_back({name});
        for (const std::size_t member : members)
            sources.back().participants.push_back(rdms.at(member));
    }
    return sources;
}

} // namespace sparselens
