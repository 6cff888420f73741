#include "core/steps/registry.h"
#include "ui/shell/dialogs/parameter_dialog.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QMainWindow>
#include <ranges>

namespace sparselens {

namespace {

/// In title case, like the other menu entries. Words of up to three letters stay in lower case.
QString makeMenuText(std::string_view title) {
    QStringList words = toQString(title).split(' ');
    for (QString& word : words)
        word = word.size() > 3 ? capitalise(word) : word;
    return escapeCaption(words.join(' ')) + "…";
}

} // namespace

/// Gives a menu entry and Run Again to each kind that no earlier feature has registered.
void addDefaultDialogs(Workbench& workbench) {
    for (const StepDescriptor* kind : listStepKinds()) {
        if (workbench.hasItemKind(*kind))
            continue;
        const auto showDialog = [&workbench, kind](const Item* earlier) {
            present(new ParameterDialog(&workbench.getWindow(), workbench.getWorkspace(), *kind, earlier));
        };
        workbench.addItemKind(*kind, {[showDialog](const Item& item) { showDialog(&item); }});
        workbench.addAction({.id = toQString(kind->name),
                             .menu = kind->output == StepOutput::Vectors ? Menu::Data : Menu::Model,
                             .text = makeMenuText(kind->title),
                             .startsGroup = true,
                             .enabled =
                                 [&workbench] {
                                     return std::ranges::any_of(workbench.getWorkspace().getCatalogue() |
                                                                    std::views::values,
                                                                &Item::hasVectors);
                                 },
                             .run = [showDialog] { showDialog(nullptr); }});
    }
}

} // namespace sparselens
