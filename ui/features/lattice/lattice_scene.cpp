#include "ui/features/lattice/lattice_scene.h"

#include "core/fca/stability.h"
#include "core/io/bytes/output.h"
#include "core/io/hash.h"
#include "ui/widgets/text.h"

namespace sparselens {
namespace {

constexpr std::size_t offeredConcepts = 300;

/// Omits the settings that do not affect the context.
LatticeSettings getContextPart(LatticeSettings settings) {
    settings.minSupport = 0;
    settings.aocPoset = false;
    return settings;
}

CaptionedContext makeLabelledContext(const LatticeSettings& settings, const Result* source,
                                     const std::map<std::size_t, std::string>& labels, const TaskContext& task) {
    CaptionedContext context = makeCaptionedContext(settings, source, task);
    context.applyLabels(labels);
    return context;
}

IndexLists listVisitedConcepts(const PreparedLatticeContext& prepared, const LatticeViewState& viewState,
                               const TaskContext& task) {
    const FormalContext& context = prepared.visible.context;
    IndexLists intents;
    for (const std::string& name : viewState.walkedObjects) {
        if (const auto object = context.objects.find(name)) {
            intents.append(context.rows[*object]);
            intents.append(findConceptNeighbours(prepared.derivation, context.rows[*object], Direction::Up,
                                                 walkNeighborCount, task)
                               .intents);
        }
    }
    // The threshold may have changed since, so these need not be closed, or may not exist.
    for (const std::vector<std::string>& names : viewState.walkedIntents) {
        IndexSet attributes;
        for (const std::string& name : names) {
            if (const auto attribute = context.attributes.findExactly(name))
                attributes = computeUnion(attributes, IndexSet{std::uint32_t(*attribute)});
        }
        intents.append(prepared.derivation.computeClosure(attributes));
    }
    if (intents.size() == 0)
        throw Error("the start object “" + viewState.walkedObjects.front() + "” is not in the context");
    return intents;
}

} // namespace

PreparedLatticeContext::PreparedLatticeContext(const LatticeSettings& selected, ResultPtr from,
                                               const std::map<std::size_t, std::string>& named, const TaskContext& task)
    : settings(getContextPart(selected)), source(std::move(from)), labels(named),
      whole(makeLabelledContext(settings, source.get(), labels, task)), visible(whole.getVisiblePart(settings)),
      derivation(visible.context) {
    if (!whole.isOfModel)
        return;
    const Embedding& codes = *source->vectors;
    std::vector<float> values(codes.getDimensionCount());
    // A sample suffices for a whole vocabulary.
    const std::size_t stride = 1 + whole.context.objects.size() / 2000;
    for (std::size_t object = 0; object < whole.context.objects.size(); object += stride) {
        codes.copyRow(codes.words().findExactly(whole.context.objects[object]).value(), values);
        largestValue = std::max<double>(largestValue, std::ranges::max(values));
        maxValues = std::max<std::size_t>(maxValues, std::ranges::count_if(values, [](float v) { return v > 0; }));
    }
}

bool PreparedLatticeContext::canReuseContext(const LatticeSettings& selected, const ResultPtr& from,
                                             const std::map<std::size_t, std::string>& named) const {
    return settings == getContextPart(selected) && source == from && labels == named;
}

std::optional<std::uint32_t> LatticeScene::findConceptWithIntent(IndexSpan intent) const {
    for (std::uint32_t i = 0; i < getLattice().size(); ++i) {
        if (std::ranges::equal(getLattice().intents[i], intent))
            return i;
    }
    return std::nullopt;
}

std::optional<std::uint32_t> LatticeScene::findObjectConcept(std::string_view name) const {
    const FormalContext& context = analysis.input.context;
    const auto object = context.objects.find(name);
    for (auto i = std::uint32_t(getLattice().size()); object && i-- > 0;) {
        if (std::ranges::includes(context.rows[*object], getLattice().intents[i]))
            return i;
    }
    return std::nullopt;
}

std::optional<std::uint32_t> LatticeScene::findAttributeConcept(std::string_view name) const {
    const auto attribute = analysis.input.context.attributes.findExactly(name);
    for (std::uint32_t i = 0; attribute && i < getLattice().size(); ++i) {
        if (std::ranges::binary_search(getLattice().intents[i], *attribute))
            return i;
    }
    return std::nullopt;
}

std::vector<std::uint32_t> LatticeScene::findMatchingConcepts(const QString& text) const {
    constexpr std::size_t maxSearchedObjects = 20'000;
    constexpr std::size_t maxMatches = 100;
    const CaptionedContext& input = analysis.input;
    std::vector<std::uint32_t> found;
    const auto add = [&](std::optional<std::uint32_t> node) {
        if (node && std::ranges::count(found, *node) == 0)
            found.push_back(*node);
    };
    const auto matches = [&](std::string_view name) {
        return found.size() < maxMatches && toQString(name).contains(text, Qt::CaseInsensitive);
    };
    add(findObjectConcept(text.toStdString()));
    add(findAttributeConcept(text.toStdString()));
    for (std::size_t attribute = 0; attribute < input.captions.size(); ++attribute) {
        if (matches(input.captions[attribute]))
            add(findAttributeConcept(input.context.attributes[attribute]));
    }
    for (std::size_t object = 0; object < std::min(input.context.objects.size(), maxSearchedObjects); ++object) {
        if (matches(input.context.objects[object]))
            add(findObjectConcept(input.context.objects[object]));
    }
    return found;
}

std::vector<std::string> LatticeScene::getNames(IndexSpan attributes) const {
    std::vector<std::string> names;
    for (const std::uint32_t attribute : attributes)
        names.emplace_back(analysis.input.context.attributes[attribute]);
    return names;
}

ScenePtr makeScene(std::shared_ptr<const PreparedLatticeContext> prepared, const LatticeViewState& viewState,
                   const TaskContext& task) {
    const LatticeSettings& settings = viewState.settings;
    LatticeAnalysis analysis{prepared->visible, {}, settings.minSupport, settings.aocPoset};
    auto scene =
        std::make_shared<LatticeScene>(LatticeScene{std::move(prepared), std::move(analysis), viewState.isWalk()});
    const FormalContext& context = scene->analysis.input.context;
    Lattice& lattice = scene->analysis.lattice;
    const LatticeOptions options{settings.minSupport, maxDrawnConcepts};
    try {
        if (viewState.isWalk())
            lattice = orderConcepts(scene->prepared->derivation, listVisitedConcepts(*scene->prepared, viewState, task),
                                    task);
        else
            lattice = (settings.aocPoset ? buildAocPoset : buildLattice)(context, options, task);
    } catch (const LatticeTooLarge& error) {
        scene->fittingSupport = findFeasibleMinSupport(context, {error.fittingSupport, offeredConcepts}, task);
        return scene;
    }
    if (viewState.style.size == NodeSize::Stability) {
        Stability stability = computeStability(context, lattice, task);
        scene->analysis.stability = std::move(stability.values);
        scene->analysis.isStabilityExact = stability.exact;
    }
    scene->diagram = std::make_shared<const OrderDiagram>(makeLatticeDiagram(scene->analysis, viewState.style, task));
    scene->key = computeHash(computeHash(getBytes(std::span(lattice.lower.entries))) +
                             computeHash(getBytes(std::span(lattice.lower.offsets))) +
                             computeHash(getBytes(std::span(lattice.intents.entries))) +
                             (viewState.style.fullLabels ? "full" : ""));
    return scene;
}

IndexLists findUndrawnNeighbours(const LatticeScene& scene, std::uint32_t from, Direction direction,
                                 const TaskContext& task) {
    const Lattice& lattice = scene.getLattice();
    // Those that are drawn are all joined to it by an edge.
    const std::size_t drawn = direction == Direction::Up ? lattice.getUpper()[from].size() : lattice.lower[from].size();
    const IndexLists all = findConceptNeighbours(scene.prepared->derivation, lattice.intents[from], direction,
                                                 drawn + walkNeighborCount, task)
                               .intents;
    IndexLists unseen;
    for (std::size_t i = 0; i < all.size() && unseen.size() < walkNeighborCount; ++i) {
        if (!scene.findConceptWithIntent(all[i]))
            unseen.append(all[i]);
    }
    return unseen;
}

} // namespace sparselens
