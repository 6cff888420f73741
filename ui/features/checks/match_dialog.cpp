#include "ui/features/checks/check_dialogs.h"

#include "core/steps/match/match_step.h"
#include "ui/shell/dialogs/item_choices.h"
#include "ui/shell/dialogs/step_dialog.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/forms.h"
#include "ui/widgets/labels.h"

#include <QMainWindow>

namespace sparselens {
namespace {

class MatchDialog final : public StepDialog {
public:
    MatchDialog(Workbench& workbench, ItemId first, ItemId second)
        : StepDialog(&workbench.getWindow(), tr("Match Dimensions"), tr("Match")), workspace_(workbench.getWorkspace()),
          first_(makeItemChoice(workspace_, &Item::hasVectors, first)),
          second_(makeItemChoice(workspace_, &Item::hasVectors, second)) {
        getBody().addWidget(
            makePlainLabel(tr("Pairs each dimension of one model with one of the other, by their correlation "
                              "over the words that both have.")));
        auto* form = new QFormLayout;
        addNamedRow(*form, tr("Model"), first_);
        addNamedRow(*form, tr("Against"), second_);
        getBody().addLayout(form);
    }

private:
    void submit() override {
        if (first_->currentData() == second_->currentData())
            throw Error("select two different models");
        workspace_.submit(tr("Match: %1").arg(second_->currentText()).toStdString(), makeMatchStep(),
                          {first_->currentData().toLongLong(), second_->currentData().toLongLong()});
    }

    Workspace& workspace_;
    QComboBox* first_;
    QComboBox* second_;
};

} // namespace

QDialog* makeMatchDialog(Workbench& workbench, ItemId first, ItemId second) {
    return new MatchDialog(workbench, first, second);
}

} // namespace sparselens
