#include "ui/shell/views/result_choice.h"

#include "core/steps/health/health_step.h"
#include "core/steps/stability/stability_step.h"
#include "ui/widgets/text.h"

namespace sparselens {
namespace {

QString getResultCaption(const Workspace& workspace, const Item& item) {
    // The remaining inputs of these kinds are only the vectors that the model was fitted to.
    const bool isOfOneModel = item.step.kind == healthKind.name || item.step.kind == stabilityKind.name;
    QStringList inputs;
    for (const ItemId input : std::span(item.inputs).first(isOfOneModel ? 1 : item.inputs.size()))
        inputs << toQString(workspace.getItem(input)->name);
    return toQString(item.name) + " — " + inputs.join("; ");
}

} // namespace

ResultChoice::ResultChoice(Workspace& workspace, const QString& accessibleName, bool (*isListed)(const Item&))
    : workspace_(workspace), isListed_(isListed) {
    setAccessibleName(accessibleName);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    connect(this, &QComboBox::activated, this,
            [this] { workspace_.getSelection().setItem(currentData().toLongLong()); });
}

ItemId ResultChoice::refresh() {
    const ItemId selected = workspace_.getSelection().getItem();
    const ItemId before = currentData().toLongLong();
    clear();
    std::pair<std::array<bool, 3>, ItemId> best{};
    for (const auto& [id, item] : workspace_.getCatalogue()) {
        if (isListed_(item)) {
            addItem(getResultCaption(workspace_, item), qlonglong(id));
            best = std::max(best, {{id == selected, std::ranges::count(item.inputs, selected) > 0, id == before}, id});
        }
    }
    setCurrentIndex(findData(qlonglong(best.second)));
    return best.second;
}

} // namespace sparselens
