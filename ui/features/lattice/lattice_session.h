#pragma once

#include "ui/features/lattice/lattice_scene.h"
#include "ui/shell/workspace/comparison.h"

namespace sparselens {

/// The state that the parts of the Lattice tab share. It follows the selected context, lattice or model, keeps a view
/// state for each, and computes the scene in the background.
class LatticeSession : public QObject {
    Q_OBJECT
public:
    using Change = std::function<void(LatticeViewState&)>;

    LatticeSession(Workspace& workspace, Comparison& comparison, QObject* parent);

    Workspace& getWorkspace() { return workspace_; }
    /// The context or model that the lattice is made from. Null for a typed table.
    [[nodiscard]] const Item* getSource() const;
    [[nodiscard]] const LatticeViewState& getViewState() const { return viewState_; }
    /// The item's view state before any change.
    [[nodiscard]] LatticeViewState getInitialViewState() const;
    /// Whether there is nothing to draw yet, as for a model of which no words were selected.
    [[nodiscard]] bool isBlank() const;
    /// The previous scene while the next is being computed. Null if there is none, or after an error.
    [[nodiscard]] const ScenePtr& getScene() const { return scene_; }
    /// The scene's, as the user has arranged it.
    [[nodiscard]] const std::shared_ptr<const OrderDiagram>& getDiagram() const { return diagram_; }
    [[nodiscard]] bool isBusy() const { return isBusy_; }
    [[nodiscard]] const QString& getError() const { return error_; }
    /// At most two concepts of the scene.
    [[nodiscard]] const std::vector<std::uint32_t>& getSelectedConcepts() const { return selected_; }

    /// Nothing is computed while the tab is hidden.
    void setActive(bool active);
    /// Selects the model, unless the tab already displays it. 0 means the current model.
    void switchToModel(ItemId model);
    /// A change that is saved and can be undone, together with those previewed since the last.
    void edit(const QString& title, const Change& change);
    /// Shows a change while a slider or a node is being dragged.
    void preview(const Change& change);
    void stop();
    /// Adds a lattice step to the project, displayed with this view state.
    void keep(const std::string& name, const LatticeViewState& viewState, const std::vector<ItemId>& inputs);

    void choose(std::vector<std::uint32_t> concepts);
    void choose(std::optional<std::uint32_t> one);
    /// Adds the object's concept to the walk, or starts one with `start`, and selects it.
    void navigateTo(const std::string& object, const std::optional<LatticeViewState>& start = {});
    void navigateFrom(std::uint32_t from, Direction direction);

signals:
    /// The subject, the view state or the busy flag changed.
    void stateChanged();
    void sceneChanged();
    /// Follows sceneChanged(), and any move of a node.
    void diagramChanged();
    void choiceChanged();

private:
    class Edit;

    void followSelection();
    [[nodiscard]] LatticeViewState getSavedViewState() const;
    void adopt(LatticeViewState viewState);
    void compute();
    void show(ScenePtr scene, const QString& error = {});
    void arrange();
    /// Selects the concept that matches another view's selection.
    void follow(std::optional<std::uint32_t> node);
    /// Publishes a word that the concept introduces, if there is one, to the shared selection.
    void selectWordForRow(std::uint32_t node);

    Workspace& workspace_;
    Comparison& comparison_;
    LatestTaskRunner computing_;
    LatestTaskRunner walking_;
    ItemId subject_ = 0;
    std::map<std::size_t, std::string> labels_;
    LatticeViewState viewState_;
    ScenePtr scene_;
    std::shared_ptr<const OrderDiagram> diagram_;
    std::vector<std::uint32_t> selected_;
    std::optional<std::string> objectToChoose_;
    std::optional<LatticeViewState> savedViewState_; ///< Held until its item exists.
    QString error_;
    bool isActive_ = false;
    bool isStale_ = false;
    bool isBusy_ = false;
};

} // namespace sparselens
