#include "ui/features/lattice/show_lattice.h"

#include "core/io/contexts/write_context.h"
#include "ui/features/lattice/lattice_session.h"
#include "ui/shell/window/workbench.h"

namespace sparselens {

void showLatticeOfWords(Workbench& workbench, std::vector<std::string> words, ItemId model, std::size_t aboutConcepts) {
    auto& session = *workbench.findChild<LatticeSession*>();
    session.switchToModel(model);
    session.edit(QObject::tr("new lattice"), [&](LatticeViewState& viewState) {
        viewState = {.settings = {.words = std::move(words), .aboutConcepts = aboutConcepts}, .style = viewState.style};
    });
    workbench.showTab("lattice");
}

void showLatticeOfContext(Workbench& workbench, const FormalContext& context) {
    workbench.findChild<LatticeSession*>()->edit(QObject::tr("new lattice"), [&](LatticeViewState& viewState) {
        viewState = {.settings = {.table = formatBurmeister(context)}, .style = viewState.style};
    });
    workbench.showTab("lattice");
}

} // namespace sparselens
