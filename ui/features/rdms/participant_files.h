#pragma once

#include "ui/shell/workspace/workspace.h"

#include <QLabel>

namespace sparselens {

class FormState;

/// Records the input files of the project's participants in `state`, as
/// `"participants": [{"item": ID, "input_files": [ABSOLUTE_PATH, ...]}, ...]`, and shows a warning while any is
/// missing. A stored path that exists has priority over the item's own, because a portable copy rewrites the stored
/// paths.
class ParticipantFiles : public QLabel {
public:
    ParticipantFiles(Workspace& workspace, FormState& state);

private:
    using PathsByItem = std::map<ItemId, std::vector<std::string>>;

    [[nodiscard]] Json serializePaths() const;
    void restorePaths(const Json& participants);
    void checkPaths();
    void setPaths(PathsByItem paths);
    void showMissingPaths(const std::vector<std::string>& missingPaths);

    Workspace& workspace_;
    FormState& state_;
    PathsByItem paths_;
    LatestTaskRunner existenceCheck_;
};

} // namespace sparselens
