#include "core/project/lineage.h"
#include "core/steps/autoencoder/autoencoder_step.h"
#include "ui/shell/dialogs/item_choices.h"
#include "ui/shell/dialogs/step_dialog.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QFormLayout>
#include <QMainWindow>

namespace sparselens {
namespace {

/// Asks which vectors a checkpoint is to encode.
class AutoencoderDialog final : public StepDialog {
public:
    /// `initial` is the preselected item, or 0 for the newest.
    AutoencoderDialog(Workbench& workbench, CheckpointFiles files, ItemId initial)
        : StepDialog(&workbench.getWindow(), tr("Open a Sparse Autoencoder"), tr("Encode")),
          workspace_(workbench.getWorkspace()), files_(std::move(files)),
          choice_(makeItemChoice(
              workspace_, [](const Item& item) { return item.hasVectors() && !item.isModel(); }, initial)) {
        getBody().addWidget(makePlainLabel(
            tr("“%1” encodes the vectors as its own library does, and the result is a model. They must come from the "
               "space that it was trained on, and are used as they are, without normalisation by Sparselens.")
                .arg(toQString(getCheckpointName()))));
        if (choice_->findData(qlonglong(initial)) < 0)
            choice_->setCurrentIndex(choice_->count() - 1);
        choice_->setAccessibleName(tr("Vectors"));
        auto* form = new QFormLayout;
        form->addRow(tr("Vectors"), choice_);
        getBody().addLayout(form);
    }

private:
    /// Each library has one name for all its weights files.
    [[nodiscard]] std::string getCheckpointName() const { return files_.weights.parent_path().filename().string(); }

    void submit() override {
        if (choice_->count() == 0)
            throw Error(tr("the project has no vectors to encode; open them first").toStdString());
        workspace_.submit(
            tr("%1, encoded by %2").arg(choice_->currentText(), toQString(getCheckpointName())).toStdString(),
            makeAutoencoderStep(files_), {choice_->currentData().toLongLong()});
    }

    Workspace& workspace_;
    CheckpointFiles files_;
    QComboBox* choice_;
};

void askToApplyCheckpoint(Workbench& workbench, const std::filesystem::path& path) {
    const std::vector<ItemId> selected = workbench.getWorkspace().getSelectedVectors();
    present(new AutoencoderDialog(workbench, findCheckpointFiles(std::filesystem::absolute(path)),
                                  selected.empty() ? 0 : selected.front()));
}

} // namespace

/// Must follow the feature that sets Workbench::openVectors.
void addAutoencoders(Workbench& workbench) {
    workbench.openVectors = [&workbench, openOther = workbench.openVectors](const std::filesystem::path& path) {
        isAutoencoderCheckpoint(path) ? askToApplyCheckpoint(workbench, path) : openOther(path);
    };
    workbench.addAction({.id = "autoencoder",
                         .menu = Menu::Model,
                         .text = QObject::tr("Open Sparse &Autoencoder…"),
                         .run = [&workbench] {
                             promptForPath(&workbench.getWindow(), {QObject::tr("Open a Sparse Autoencoder's Weights")},
                                           std::bind_front(askToApplyCheckpoint, std::ref(workbench)));
                         }});
    workbench.addItemKind(autoencoderKind, {[&workbench](const Item& item) {
                              present(new AutoencoderDialog(
                                  workbench, parseAutoencoderSettings(getCurrentSettings(item)), item.inputs.front()));
                          }});
}

} // namespace sparselens
