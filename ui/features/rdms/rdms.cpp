#include "ui/features/rdms/participants_dialog.h"
#include "ui/features/rdms/rdm_tab.h"
#include "ui/shell/datasets/evaluation_inputs.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/prompts.h"

namespace sparselens {

void addRdmTab(Workbench& workbench) {
    workbench.addTab("rdms", QObject::tr("RDMs"), new RdmTab(workbench));
    workbench.addAction({.id = "add-participants",
                         .menu = Menu::Data,
                         .text = QObject::tr("Add &Brain Participants…"),
                         .startsGroup = true,
                         .enabled = [&] { return !getDefaultEvaluationInputs(workbench).empty(); },
                         .run =
                             [&] {
                                 workbench.showTab("rdms");
                                 present(new ParticipantsDialog(workbench, getDefaultEvaluationInputs(workbench)));
                             }});
}

} // namespace sparselens
