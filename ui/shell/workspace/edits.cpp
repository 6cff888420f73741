#include "ui/shell/workspace/edits.h"

namespace sparselens {
namespace {

class ProjectEdit : public QUndoCommand {
public:
    using Change = std::function<void(Project&)>;

    ProjectEdit(Workspace& workspace, const QString& text, Change make, Change revert)
        : QUndoCommand(text), workspace_(workspace), make_(std::move(make)), revert_(std::move(revert)) {}

    void redo() override { workspace_.change(QObject::tr("The change could not be saved."), make_); }
    void undo() override { workspace_.change(QObject::tr("The change could not be undone."), revert_); }

private:
    Workspace& workspace_;
    Change make_;
    Change revert_;
};

/// The text for undo is read when the edit is made, because the snapshot may lag behind earlier edits.
void pushTextEdit(Workspace& workspace, const QString& title, ItemId id, const std::string& text,
                  const std::function<std::string(const Item&)>& get,
                  const std::function<void(Project&, const std::string&)>& set) {
    const Item* item = workspace.getItem(id);
    if (!item || (get(*item) == text && workspace.getJobs().isIdle()))
        return;
    const auto before = std::make_shared<std::string>();
    workspace.undoStack().push(new ProjectEdit(
        workspace, title,
        [=](Project& project) {
            *before = get(project.getItem(id));
            set(project, text);
        },
        [=](Project& project) { set(project, *before); }));
}

} // namespace

void renameItem(Workspace& workspace, ItemId id, const std::string& name) {
    if (!name.empty()) {
        pushTextEdit(workspace, QObject::tr("rename"), id, name, &Item::name,
                     [id](Project& project, const std::string& text) { project.rename(id, text); });
    }
}

void labelDimension(Workspace& workspace, DimensionRef dimension, const std::string& text) {
    pushTextEdit(
        workspace, QObject::tr("label"), dimension.item, text,
        [=](const Item& item) { return item.labels.contains(dimension.index) ? item.labels.at(dimension.index) : ""; },
        [=](Project& project, const std::string& label) { project.setLabel(dimension.item, dimension.index, label); });
}

void annotateDimensions(Workspace& workspace, ItemId id, const QString& title,
                        const std::function<void(Annotations&)>& edit) {
    const auto before = std::make_shared<Annotations>();
    workspace.undoStack().push(new ProjectEdit(
        workspace, title,
        [=](Project& project) {
            Annotations annotations = *before = project.getItem(id).annotations;
            edit(annotations);
            project.setAnnotations(id, annotations);
        },
        [=](Project& project) { project.setAnnotations(id, *before); }));
}

void deleteItems(Workspace& workspace, const std::vector<ItemId>& ids) {
    const auto removed = std::make_shared<std::vector<ItemId>>();
    workspace.undoStack().push(new ProjectEdit(
        workspace, QObject::tr("delete"),
        [=](Project& project) {
            removed->clear();
            for (const ItemId id : ids)
                std::ranges::copy(project.remove(id), std::back_inserter(*removed));
        },
        [=](Project& project) { project.restore(*removed); }));
}

} // namespace sparselens
