#pragma once

#include "core/fca/neighbours.h"
#include "ui/features/lattice/lattice_view_state.h"

#include <QString>

namespace sparselens {

/// How many neighbours one step of a walk adds.
inline constexpr std::size_t walkNeighborCount = 6;

/// A preprocessed context. Scenes that differ only in support, style or walk share it.
struct PreparedLatticeContext {
    PreparedLatticeContext(const LatticeSettings& selected, ResultPtr from,
                           const std::map<std::size_t, std::string>& named, const TaskContext& task);

    [[nodiscard]] bool canReuseContext(const LatticeSettings& selected, const ResultPtr& from,
                                       const std::map<std::size_t, std::string>& named) const;

    LatticeSettings settings;
    ResultPtr source;
    std::map<std::size_t, std::string> labels;
    CaptionedContext whole; ///< Including hidden objects and attributes.
    CaptionedContext visible;
    Derivation derivation; ///< Of the visible part.
    // Of a model's selected words: the sliders' bounds.
    double largestValue = 0;
    std::size_t maxValues = 0;
};

/// What the Lattice tab shows. It is immutable, so any thread may read it.
struct LatticeScene {
    std::shared_ptr<const PreparedLatticeContext> prepared;
    LatticeAnalysis analysis;
    bool isWalk = false;
    std::shared_ptr<const OrderDiagram> diagram = {}; ///< Null if the lattice is too large.
    std::size_t fittingSupport = 0;                   ///< In that case, a support at which it is small enough to read.
    std::string key = {};                             ///< Of the order and the kind of labels.

    [[nodiscard]] const Lattice& getLattice() const { return analysis.lattice; }
    [[nodiscard]] std::optional<std::uint32_t> findConceptWithIntent(IndexSpan intent) const;
    /// The lowest concept that has the object, and the highest that has the attribute.
    [[nodiscard]] std::optional<std::uint32_t> findObjectConcept(std::string_view name) const;
    [[nodiscard]] std::optional<std::uint32_t> findAttributeConcept(std::string_view name) const;
    /// Those that introduce an attribute or an object whose name contains the text. Exact matches come first.
    [[nodiscard]] std::vector<std::uint32_t> findMatchingConcepts(const QString& text) const;
    [[nodiscard]] std::vector<std::string> getNames(IndexSpan attributes) const;
};

using ScenePtr = std::shared_ptr<const LatticeScene>;

ScenePtr makeScene(std::shared_ptr<const PreparedLatticeContext> prepared, const LatticeViewState& viewState,
                   const TaskContext& task);

/// The intents of the nearest `walkNeighborCount` neighbours of a concept that the scene lacks.
IndexLists findUndrawnNeighbours(const LatticeScene& scene, std::uint32_t from, Direction direction,
                                 const TaskContext& task);

} // namespace sparselens
