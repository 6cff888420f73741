#pragma once

#include "core/inspect/coherence.h"
#include "ui/shell/workspace/space.h"

namespace sparselens {

/// The coherence of a joint model's dimensions in each view whose vectors the project has.
struct ViewCoherence {
    std::vector<std::string> views;
    std::vector<Coherence> values; ///< Indexed by view.
};

/// The dense and the sparse space that the views compare. It follows the selection: a model is paired with the vectors
/// that it came from, and vectors with their latest model.
class Comparison : public QObject {
    Q_OBJECT
public:
    explicit Comparison(Workspace& workspace);

    SpaceLoader& getDenseLoader() { return dense_; }
    SpaceLoader& getSparseLoader() { return sparse_; }
    /// The item on the sparse side if it has a dictionary, or null.
    [[nodiscard]] const Item* getModel() const;
    /// The side that the selected item is on.
    SpaceLoader& getSelectedLoader();

    /// The candidates for the dense side: several for a joint model.
    [[nodiscard]] std::vector<ItemId> getDenseChoices() const;
    void selectDenseItem(ItemId id);

    [[nodiscard]] const ViewCoherence& getCoherence() const { return coherence_; }

signals:
    /// Either side's item or space, or an item's name or labels.
    void changed();
    void coherenceChanged();

private:
    void updatePair();
    [[nodiscard]] ItemId getModel(ItemId dense) const;
    void measureCoherence();

    Workspace& workspace_;
    SpaceLoader dense_;
    SpaceLoader sparse_;
    std::vector<ItemId> denseChoices_;
    LatestTaskRunner coherenceQuery_;
    ViewCoherence coherence_;
};

} // namespace sparselens
