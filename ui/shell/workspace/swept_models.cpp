#include "ui/shell/workspace/swept_models.h"

#include "core/steps/sweep/sweep_step.h"

namespace sparselens {

FitRequest makeSweepPointRequest(const Item& sweep, std::size_t point) {
    const SweepSettings swept = parseSweepSettings(sweep.step.settings);
    FitRequest request = makeDefaultFitRequest(sweep.inputs);
    if (!swept.views.empty())
        request.settings.views = swept.views;
    request.settings.options.lexicon = swept.lexicon;
    applySweepPoint(sweep.metadata->report, point, request.settings.options);
    return request;
}

void openSweptModel(Workspace& workspace, ItemId sweep, std::size_t point) {
    const Item& item = *workspace.getItem(sweep);
    const Step step = makeSweepModelStep(item.step.settings, point);
    std::vector<ItemId> inputs = item.inputs;
    inputs.insert(inputs.begin(), sweep);
    for (const auto& [id, opened] : workspace.getCatalogue()) {
        if (opened.inputs == inputs && opened.step.settings == step.settings)
            return workspace.getSelection().setItem(id);
    }
    workspace.submit(getName(makeSweepPointRequest(item, point)), step, inputs);
}

} // namespace sparselens
