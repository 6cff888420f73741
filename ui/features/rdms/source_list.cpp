#include "ui/features/rdms/source_list.h"

#include "core/steps/brain/brain_step.h"
#include "core/steps/common/evaluation_step.h"
#include "ui/shell/views/form_state.h"
#include "ui/shell/workspace/item_text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/text.h"

namespace sparselens {
namespace {

bool hasParticipants(const Item& item) {
    return item.metadata && item.step.kind == brainKind.name;
}

bool haveSameParticipants(const Item& left, const Item& right) {
    const EvaluationSettings first = parseEvaluationSettings(left.step.settings);
    const EvaluationSettings second = parseEvaluationSettings(right.step.settings);
    return std::ranges::equal(left.files, right.files, {}, &FileReference::hash, &FileReference::hash) &&
           first.data.rdmKind == second.data.rdmKind && first.data.member == second.data.member;
}

/// The first evaluation that read the same participants represents all of them.
ItemId findFirstWithSameParticipants(const Item& item, const Catalogue& items) {
    return std::ranges::find_if(items,
                                [&](const auto& entry) {
                                    return hasParticipants(entry.second) && haveSameParticipants(entry.second, item);
                                })
        ->first;
}

} // namespace

bool isListedParticipantItem(const Item& item, const Catalogue& items) {
    return hasParticipants(item) && findFirstWithSameParticipants(item, items) == item.id;
}

std::vector<RdmSource> readSources(Project& project, std::span<const SourceRef> refs, const TaskContext& task) {
    std::map<ItemId, std::vector<RdmSource>> participants;
    std::vector<RdmSource> sources;
    for (const auto& [item, participant, name] : refs) {
        const ResultPtr result = project.getResult(item, task);
        if (participant && !participants.contains(item))
            participants[item] = getParticipantSources(*result);
        sources.push_back(participant ? participants[item].at(*participant) : RdmSource{name, result->vectors});
    }
    return sources;
}

SourceList::SourceList(Workspace& workspace, Comparison& comparison, std::function<void()> changed)
    : workspace_(workspace), comparison_(comparison), changed_(std::move(changed)) {
    setAccessibleName(tr("Models and participants"));
    setIconSize({16, 16});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&comparison, &Comparison::changed, this, &SourceList::refresh);
    connect(this, &QListWidget::itemChanged, this, [this](QListWidgetItem* entry) {
        const SourceRef& source = all_[row(entry)];
        std::erase(checked_, source);
        if (entry->checkState() == Qt::Checked)
            checked_.push_back(source);
        isSelectedByUser_ = !checked_.empty();
        changed_();
    });
}

void SourceList::bindState(FormState& state) {
    state.bindValue(
        "sources", [this] { return serializeCheckedSources(); },
        [this](const Json& sources) { restoreCheckedSources(sources); });
    connect(this, &QListWidget::itemChanged, &state, [&state] { state.scheduleSave(FormState::Change::Edit); });
}

Json SourceList::serializeCheckedSources() const {
    Json sources;
    for (const SourceRef& source : isSelectedByUser_ ? checked_ : std::vector<SourceRef>()) {
        sources.push_back(Json::object({{"item", source.item}}));
        if (source.participant)
            sources.back()["participant"] = *source.participant;
    }
    return sources;
}

void SourceList::restoreCheckedSources(const Json& sources) {
    checked_.clear();
    for (const Json& source : sources) {
        checked_.push_back({source.at("item").get<ItemId>()});
        if (source.contains("participant"))
            checked_.back().participant = source["participant"].get<std::size_t>();
    }
    isSelectedByUser_ = !checked_.empty();
    // Forces refresh() to rebuild the rows. It drops the sources that are no longer in the project.
    all_.clear();
    refresh();
}

std::vector<SourceRef> SourceList::getFollowedSources() const {
    std::vector<ItemId> ids;
    for (const Item* item : {comparison_.getSparseLoader().getItem(), comparison_.getDenseLoader().getItem()})
        ids.push_back(item ? item->id : 0);
    if (const Item* selected = workspace_.getSelectedItem(); selected && hasParticipants(*selected))
        ids = {selected->inputs.front(), findFirstWithSameParticipants(*selected, workspace_.getCatalogue())};
    else if (workspace_.getSelection().getItems().size() > 1)
        ids = workspace_.getSelection().getItems();
    std::vector<SourceRef> followed;
    for (const ItemId id : ids) {
        if (const auto found = std::ranges::find(all_, id, &SourceRef::item); found != all_.end())
            followed.push_back(*found);
    }
    return followed;
}

void SourceList::refresh() {
    const std::vector<SourceRef> listed = std::exchange(all_, {});
    for (const auto& [id, item] : workspace_.getCatalogue()) {
        if (item.hasVectors())
            all_.push_back({id, {}, item.name});
    }
    for (const auto& [id, item] : workspace_.getCatalogue()) {
        if (!isListedParticipantItem(item, workspace_.getCatalogue()))
            continue;
        for (std::size_t index = 0; const std::string& name : getParticipantNames(item.metadata->report))
            all_.push_back({id, index++, name});
    }
    const std::vector<SourceRef> before = std::exchange(checked_, {});
    for (const SourceRef& source : before) {
        std::ranges::copy_if(all_, std::back_inserter(checked_), [&](const SourceRef& other) {
            return other.item == source.item && other.participant == source.participant;
        });
    }
    if (!isSelectedByUser_ || checked_.empty())
        checked_ = getFollowedSources();
    if (all_ == listed && checked_ == before)
        return;
    {
        const QSignalBlocker blocker(this);
        clear();
        for (const SourceRef& source : all_) {
            const QString icon = getIconName(*workspace_.getItem(source.item));
            auto* entry = new QListWidgetItem(loadIcon(icon), toQString(source.name), this);
            entry->setCheckState(std::ranges::count(checked_, source) > 0 ? Qt::Checked : Qt::Unchecked);
        }
    }
    changed_();
}

} // namespace sparselens
