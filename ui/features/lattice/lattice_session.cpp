#include "ui/features/lattice/lattice_session.h"

namespace sparselens {
namespace {

std::string getViewStateKey(ItemId subject) {
    return "lattice/" + std::to_string(subject);
}

bool isKeptLattice(const Item* item) {
    return item && item->step.kind == latticeKind.name;
}

} // namespace

class LatticeSession::Edit : public QUndoCommand {
public:
    Edit(LatticeSession& session, const QString& title, LatticeViewState after)
        : QUndoCommand(title), session_(session), subject_(session.subject_), before_(session.getSavedViewState()),
          after_(std::move(after)) {}

    void redo() override { apply(after_); }
    void undo() override { apply(before_); }

private:
    void apply(const LatticeViewState& viewState) {
        session_.workspace_.setState(getViewStateKey(subject_), toJson(viewState));
        if (session_.subject_ == subject_)
            session_.adopt(viewState);
    }

    LatticeSession& session_;
    ItemId subject_;
    LatticeViewState before_;
    LatticeViewState after_;
};

LatticeSession::LatticeSession(Workspace& workspace, Comparison& comparison, QObject* parent)
    : QObject(parent), workspace_(workspace), comparison_(comparison), computing_(workspace.getJobs()),
      walking_(workspace.getJobs()) {
    connect(&comparison, &Comparison::changed, this, &LatticeSession::followSelection);
    connect(&workspace, &Workspace::projectOpened, this, [this] {
        subject_ = -1;
        followSelection();
    });
    Selection& selection = workspace.getSelection();
    connect(&selection, &Selection::wordsChanged, this, [this, &selection] {
        if (scene_ && selection.getWords().size() == 1)
            follow(scene_->findObjectConcept(selection.getWords().front()));
    });
    connect(&selection, &Selection::dimensionChanged, this, [this, &selection] {
        if (scene_ && getSource() && getSource()->id == selection.getDimension().item &&
            scene_->analysis.input.isOfModel)
            follow(scene_->findAttributeConcept(std::to_string(selection.getDimension().index)));
    });
}

const Item* LatticeSession::getSource() const {
    const Item* subject = workspace_.getItem(subject_);
    if (!isKeptLattice(subject))
        return subject;
    return subject->inputs.empty() ? nullptr : workspace_.getItem(subject->inputs.front());
}

LatticeViewState LatticeSession::getInitialViewState() const {
    const Item* subject = workspace_.getItem(subject_);
    if (!isKeptLattice(subject))
        return {};
    LatticeViewState viewState{parseLatticeSettings(subject->step.settings)};
    viewState.style.size = viewState.settings.stability ? NodeSize::Stability : NodeSize::Equal;
    return viewState;
}

LatticeViewState LatticeSession::getSavedViewState() const {
    return parseLatticeViewState(workspace_.getState(getViewStateKey(subject_))).value_or(getInitialViewState());
}

bool LatticeSession::isBlank() const {
    const Item* subject = workspace_.getItem(subject_);
    const bool hasChoice = !viewState_.settings.words.empty() || viewState_.isWalk();
    return viewState_.settings.table.empty() && (!subject || (subject->hasVectors() && !hasChoice));
}

void LatticeSession::followSelection() {
    const Item* item = workspace_.getSelectedItem();
    if (!item || !item->metadata || !(isKeptLattice(item) || item->step.kind == contextKind.name))
        item = comparison_.getSparseLoader().getItem();
    const ItemId subject = item ? item->id : 0;
    const bool isOther = std::exchange(subject_, subject) != subject;
    const auto labels = getSource() ? getSource()->labels : decltype(labels_)();
    const bool isRelabelled = std::exchange(labels_, labels) != labels;
    if (isOther) {
        if (savedViewState_ && isKeptLattice(item) && getInitialViewState().settings == savedViewState_->settings)
            workspace_.setState(getViewStateKey(subject_), toJson(*std::exchange(savedViewState_, {})));
        viewState_ = getSavedViewState();
        show(nullptr);
    }
    if (isOther || isRelabelled)
        compute();
}

void LatticeSession::setActive(bool active) {
    isActive_ = active;
    if (isStale_)
        compute();
}

void LatticeSession::switchToModel(ItemId model) {
    if (model == 0 && comparison_.getSparseLoader().getItem())
        model = comparison_.getSparseLoader().getItem()->id;
    if (model != 0 && model != subject_)
        workspace_.getSelection().setItem(model);
}

void LatticeSession::edit(const QString& title, const Change& change) {
    LatticeViewState changed = viewState_;
    change(changed);
    if (changed != getSavedViewState())
        workspace_.undoStack().push(new Edit(*this, title, std::move(changed)));
    else
        adopt(std::move(changed));
}

void LatticeSession::preview(const Change& change) {
    LatticeViewState changed = viewState_;
    change(changed);
    adopt(std::move(changed));
}

void LatticeSession::adopt(LatticeViewState viewState) {
    viewState_.arrangement = viewState.arrangement;
    if (viewState != viewState_ || !error_.isEmpty()) {
        viewState_ = std::move(viewState);
        compute();
    } else {
        arrange();
        emit stateChanged();
    }
}

void LatticeSession::compute() {
    computing_.cancel();
    walking_.cancel();
    isStale_ = !isActive_;
    isBusy_ = isActive_ && !isBlank();
    error_.clear();
    if (!isBusy_) {
        show(nullptr);
        return;
    }
    const ItemId from = getSource() && viewState_.settings.table.empty() ? getSource()->id : 0;
    computing_.run(
        [from, project = workspace_.getProject(), viewState = viewState_, labels = labels_,
         last = scene_ ? scene_->prepared : nullptr](const TaskContext& task) {
            const ResultPtr result = from == 0 ? nullptr : project->getResult(from, task);
            return makeScene(
                last && last->canReuseContext(viewState.settings, result, labels)
                    ? last
                    : std::make_shared<const PreparedLatticeContext>(viewState.settings, result, labels, task),
                viewState, task);
        },
        [this](ScenePtr scene) { show(std::move(scene)); }, [this](const QString& error) { show(nullptr, error); });
    emit stateChanged();
}

void LatticeSession::keep(const std::string& name, const LatticeViewState& viewState,
                          const std::vector<ItemId>& inputs) {
    savedViewState_ = viewState;
    workspace_.submit(name, makeLatticeStep(viewState.settings), inputs);
}

void LatticeSession::stop() {
    computing_.cancel();
    show(nullptr, tr("It was stopped."));
}

void LatticeSession::show(ScenePtr scene, const QString& error) {
    // The selection is kept as long as the attributes keep their meaning.
    std::vector<std::uint32_t> selected;
    if (scene && scene_ && scene->analysis.input.context.attributes == scene_->analysis.input.context.attributes) {
        for (const std::uint32_t old : selected_) {
            if (const auto same = scene->findConceptWithIntent(scene_->getLattice().intents[old]))
                selected.push_back(*same);
        }
    }
    if (scene && objectToChoose_) {
        if (const auto found = scene->findObjectConcept(*std::exchange(objectToChoose_, {})))
            selected = {*found};
    }
    scene_ = std::move(scene);
    selected_ = std::move(selected);
    diagram_ = nullptr;
    error_ = error;
    isBusy_ = false;
    emit sceneChanged();
    arrange();
    emit choiceChanged();
    emit stateChanged();
}

void LatticeSession::arrange() {
    diagram_ = scene_ ? scene_->diagram : nullptr;
    const Arrangement& arrangement = viewState_.arrangement;
    if (diagram_ && arrangement.diagram == scene_->key && arrangement.positions.size() == diagram_->nodes.size()) {
        auto arranged = std::make_shared<OrderDiagram>(*diagram_);
        for (std::size_t i = 0; i < arranged->nodes.size(); ++i)
            std::tie(arranged->nodes[i].x, arranged->nodes[i].y) = arrangement.positions[i];
        diagram_ = std::move(arranged);
    }
    emit diagramChanged();
}

void LatticeSession::choose(std::vector<std::uint32_t> concepts) {
    if (concepts.size() == 1 && scene_->analysis.input.isOfModel)
        selectWordForRow(concepts.front());
    selected_ = std::move(concepts);
    emit choiceChanged();
}

void LatticeSession::follow(std::optional<std::uint32_t> node) {
    if (node) {
        selected_ = {*node};
        emit choiceChanged();
    }
}

void LatticeSession::selectWordForRow(std::uint32_t node) {
    const FormalContext& context = scene_->analysis.input.context;
    const auto isIntroduced = [&](std::size_t word) {
        return std::ranges::equal(context.rows[word], scene_->getLattice().intents[node]);
    };
    Selection& selection = workspace_.getSelection();
    const auto selected =
        selection.getWords().size() == 1 ? context.objects.find(selection.getWords()[0]) : std::nullopt;
    for (std::size_t word = 0; word < context.objects.size() && !(selected && isIntroduced(*selected)); ++word) {
        if (isIntroduced(word))
            return selection.setWords({std::string(context.objects[word])});
    }
}

void LatticeSession::choose(std::optional<std::uint32_t> one) {
    choose(one ? std::vector{*one} : std::vector<std::uint32_t>());
}

void LatticeSession::navigateTo(const std::string& object, const std::optional<LatticeViewState>& start) {
    objectToChoose_ = object;
    edit(tr("walk"), [&](LatticeViewState& viewState) {
        viewState = start.value_or(viewState);
        if (std::ranges::count(viewState.walkedObjects, object) == 0)
            viewState.walkedObjects.push_back(object);
    });
}

void LatticeSession::navigateFrom(std::uint32_t from, Direction direction) {
    walking_.run(
        [=, scene = scene_](const TaskContext& task) { return findUndrawnNeighbours(*scene, from, direction, task); },
        [this, direction, scene = scene_](const IndexLists& intents) {
            if (intents.size() == 0)
                emit workspace_.noted(direction == Direction::Up ? tr("All its upper neighbours are shown")
                                                                 : tr("All its lower neighbours are shown"));
            edit(tr("walk"), [&](LatticeViewState& viewState) {
                for (std::size_t i = 0; i < intents.size(); ++i)
                    viewState.walkedIntents.push_back(scene->getNames(intents[i]));
            });
        });
}

} // namespace sparselens
