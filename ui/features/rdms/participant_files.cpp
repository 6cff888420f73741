#include "ui/features/rdms/participant_files.h"

#include "ui/features/rdms/source_list.h"
#include "ui/shell/views/form_state.h"
#include "ui/widgets/text.h"

namespace sparselens {
namespace {

bool isExistingPath(const std::string& path) {
    std::error_code error;
    return std::filesystem::exists(path, error);
}

} // namespace

ParticipantFiles::ParticipantFiles(Workspace& workspace, FormState& state)
    : workspace_(workspace), state_(state), existenceCheck_(workspace.getJobs()) {
    setObjectName("missing-participant-files");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    hide();
    state.bindValue(
        "participants", [this] { return serializePaths(); },
        [this](const Json& participants) { restorePaths(participants); });
    connect(&state, &FormState::valuesRestored, this, &ParticipantFiles::checkPaths);
    connect(&workspace, &Workspace::catalogueChanged, this, &ParticipantFiles::checkPaths);
    connect(&workspace, &Workspace::filesChanged, this, &ParticipantFiles::checkPaths);
}

Json ParticipantFiles::serializePaths() const {
    Json participants = Json::array();
    for (const auto& [id, paths] : paths_)
        participants.push_back(Json::object({{"item", id}, {"input_files", paths}}));
    return participants;
}

void ParticipantFiles::restorePaths(const Json& participants) {
    paths_.clear();
    for (const Json& entry : participants)
        paths_[entry.at("item").get<ItemId>()] = entry.at("input_files").get<std::vector<std::string>>();
}

void ParticipantFiles::checkPaths() {
    PathsByItem itemPaths;
    PathsByItem storedPaths;
    for (const auto& [id, item] : workspace_.getCatalogue()) {
        if (!isListedParticipantItem(item, workspace_.getCatalogue()))
            continue;
        std::vector<std::string>& paths = itemPaths[id];
        for (const FileReference& file : item.files)
            paths.push_back(file.path.string());
        const auto stored = paths_.find(id);
        storedPaths[id] = stored != paths_.end() && stored->second.size() == paths.size() ? stored->second : paths;
    }
    setPaths(std::move(storedPaths));
    if (paths_.empty()) {
        existenceCheck_.cancel();
        showMissingPaths({});
        return;
    }
    existenceCheck_.run(
        [itemPaths, candidates = paths_](const TaskContext&) {
            PathsByItem resolvedPaths = candidates;
            std::vector<std::string> missingPaths;
            for (auto& [id, paths] : resolvedPaths) {
                for (std::size_t index = 0; index < paths.size(); ++index) {
                    if (isExistingPath(paths[index]))
                        continue;
                    // The item's path follows a relocated file, or one that moved with the project.
                    if (const std::string& itemPath = itemPaths.at(id)[index]; isExistingPath(itemPath))
                        paths[index] = itemPath;
                    else
                        missingPaths.push_back(paths[index]);
                }
            }
            return std::pair(resolvedPaths, missingPaths);
        },
        [this](std::pair<PathsByItem, std::vector<std::string>> result) {
            setPaths(std::move(result.first));
            showMissingPaths(result.second);
        });
}

void ParticipantFiles::setPaths(PathsByItem paths) {
    if (paths == paths_)
        return;
    paths_ = std::move(paths);
    state_.scheduleSave(FormState::Change::View);
}

void ParticipantFiles::showMissingPaths(const std::vector<std::string>& missingPaths) {
    setVisible(!missingPaths.empty());
    if (missingPaths.empty())
        return;
    QStringList lines;
    for (const std::string& path : missingPaths)
        lines.append(toQString(path));
    setToolTip(escapeToolTip(lines.join('\n')));
    const QString subject =
        lines.size() == 1 ? tr("Participant file %1 is missing.").arg(lines.front())
                          : tr("%1 participant files are missing, including %2.").arg(lines.size()).arg(lines.front());
    setText(subject + ' ' + tr("The RDMs stored in the project are shown."));
}

} // namespace sparselens
