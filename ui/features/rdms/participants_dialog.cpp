#include "ui/features/rdms/participants_dialog.h"

#include "ui/shell/datasets/data_chooser.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>

namespace sparselens {

ParticipantsDialog::ParticipantsDialog(Workbench& workbench, std::vector<ItemId> models)
    : DataDialog(workbench, tr("Add Participants"), tr("Add"), {}, false, DataKind::Brain), models_(std::move(models)) {
    getBody().addWidget(makePlainLabel(tr(
        "Select brain data, or add files. The visible models are also scored against them, in the Evaluation tab.")));
    getBody().addWidget(data_);
}

void ParticipantsDialog::submit() {
    submitPlan({models_, data_->getCheckedItems()});
}

} // namespace sparselens
