#pragma once

#include "core/figure/rdm_figures.h"
#include "ui/shell/workspace/comparison.h"

#include <QListWidget>

namespace sparselens {

class FormState;

/// A model, or one of the participants and means of a brain evaluation.
struct SourceRef {
    ItemId item = 0;
    std::optional<std::size_t> participant = {}; ///< Among getParticipantSources().
    std::string name = {};

    bool operator==(const SourceRef&) const = default;
};

/// Whether `item` is a finished brain evaluation, and the first in `items` that read its participants.
bool isListedParticipantItem(const Item& item, const Catalogue& items);

/// It blocks on disk I/O.
std::vector<RdmSource> readSources(Project& project, std::span<const SourceRef> refs, const TaskContext& task);

/// A checkable list of the project's models and participants. It follows the selection until the user checks one.
class SourceList : public QListWidget {
public:
    SourceList(Workspace& workspace, Comparison& comparison, std::function<void()> changed);

    [[nodiscard]] const std::vector<SourceRef>& getSources() const { return all_; }
    /// In the order in which they were checked.
    [[nodiscard]] const std::vector<SourceRef>& getCheckedItems() const { return checked_; }
    void bindState(FormState& state);

private:
    /// Null while the list follows the selection.
    [[nodiscard]] Json serializeCheckedSources() const;
    void restoreCheckedSources(const Json& sources);
    void refresh();
    [[nodiscard]] std::vector<SourceRef> getFollowedSources() const;

    Workspace& workspace_;
    Comparison& comparison_;
    std::function<void()> changed_;
    std::vector<SourceRef> all_;
    std::vector<SourceRef> checked_;
    bool isSelectedByUser_ = false;
};

} // namespace sparselens
