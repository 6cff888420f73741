#include "core/steps/registry.h"
#include "ui/features/hypernyms/hypernym_dialog.h"
#include "ui/features/hypernyms/hypernym_tab.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/prompts.h"

#include <QMainWindow>

namespace sparselens {

void addHypernyms(Workbench& workbench) {
    Workspace& workspace = workbench.getWorkspace();
    workbench.addTab("hypernyms", QObject::tr("Hypernyms"), new HypernymTab(workbench));
    QObject::connect(&workspace.getSelection(), &Selection::itemsChanged, &workbench, [&] {
        if (const Item* item = workspace.getSelectedItem(); item && isHypernymResult(*item))
            workbench.showTab("hypernyms");
    });

    const auto runAgain = [&](const Item& item) {
        present(new HypernymDialog(&workbench.getWindow(), workspace, getStepKind(item.step.kind), item.inputs,
                                   parseHypernymSettings(item.step.settings)));
    };
    const auto vectors = [&]() -> const Item* {
        const Item* dense = workbench.getComparison().getDenseLoader().getItem();
        return dense ? dense : workbench.getComparison().getSparseLoader().getItem();
    };
    workbench.addAction(
        {.id = "learn-hypernyms",
         .menu = Menu::Model,
         .text = QObject::tr("Learn &Hypernyms…"),
         .forItems = true,
         .enabled = [vectors] { return vectors() != nullptr; },
         .run =
             [&, runAgain, vectors] {
                 // The next ranker is usually trained on the same files.
                 const Item* item = workspace.getSelectedItem();
                 if (item && item->step.kind == hypernymKind.name)
                     runAgain(*item);
                 else
                     present(new HypernymDialog(&workbench.getWindow(), workspace, hypernymKind, {vectors()->id}, {}));
             }});
    workbench.addItemKind(hypernymKind, {.runAgain = runAgain, .icon = "result"});
    workbench.addItemKind(ablationKind, {runAgain});
}

} // namespace sparselens
