#include "ui/features/checks/check_dialogs.h"

#include "core/project/lineage.h"
#include "core/steps/health/health_step.h"
#include "core/steps/interpretability/interpretability_step.h"
#include "core/steps/stability/stability_step.h"
#include "ui/shell/dialogs/item_choices.h"
#include "ui/shell/dialogs/step_dialog.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/forms.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QMainWindow>
#include <QSpinBox>

namespace sparselens {
namespace {

class CheckDialog final : public StepDialog {
public:
    CheckDialog(Workbench& workbench, const Item& model, const Item* earlier)
        : StepDialog(&workbench.getWindow(), tr("Check Dimensions"), tr("Check")), workspace_(workbench.getWorkspace()),
          model_(model.id),
          views_(model.isModel() ? findViewSources(workspace_.getCatalogue(), model) : std::vector<ItemId>()) {
        if (std::ranges::count(views_, 0) > 0)
            views_.clear();
        getBody().addWidget(makePlainLabel(toQString(model.name), TextRole::Title));
        const auto addCheck = [&](const StepDescriptor& kind, const QString& title, const QString& text,
                                  const QString& obstacle) {
            auto* box = new QCheckBox(title);
            box->setEnabled(obstacle.isEmpty());
            box->setChecked(obstacle.isEmpty() && (!earlier || earlier->step.kind == kind.name));
            getBody().addWidget(box);
            auto* form = new QFormLayout;
            form->setContentsMargins(22, 0, 0, 6);
            form->addRow(makePlainLabel(obstacle.isEmpty() ? text : obstacle, TextRole::Muted));
            getBody().addLayout(form);
            return std::pair(box, form);
        };
        QFormLayout* form = nullptr;
        std::tie(health_, form) = addCheck(
            healthKind, tr("&Health"), tr("Unused and duplicate dimensions, badly fitted words, and what to change."),
            model.isModel() ? QString() : tr("This needs a fitted model."));
        std::tie(stability_, form) = addCheck(
            stabilityKind, tr("Re&producibility"), tr("Whether fits from other seeds find each dimension again."),
            views_.empty() ? tr("This needs a fitted model, and the vectors that it was fitted to.") : QString());
        refits_->setRange(1, maxRefits);
        refits_->setValue(int(parseStabilitySettings(earlier ? earlier->step.settings : Json::object()).refits));
        addNamedRow(*form, tr("Other seeds"), refits_);
        std::tie(interpretability_, form) =
            addCheck(interpretabilityKind, tr("&Interpretability"),
                     tr("Whether an intruder stands out from the top words, and whether those are alike in a space "
                        "that the model has not seen."),
                     {});
        addComparedFields(*form, model, earlier && earlier->step.kind == interpretabilityKind.name ? earlier : nullptr);
    }

private:
    void addComparedFields(QFormLayout& form, const Item& model, const Item* earlier) {
        std::vector<ItemId> compared = earlier            ? earlier->inputs
                                       : model.isSparse() ? findDenseSources(workspace_.getCatalogue(), model)
                                                          : std::vector<ItemId>();
        const ItemId reference =
            earlier && parseInterpretabilitySettings(earlier->step.settings).hasReference ? compared.back() : 0;
        compared.resize(compared.size() - (reference != 0 ? 1 : 0));
        if (!earlier)
            compared.resize(std::min<std::size_t>(compared.size(), 1)), compared.insert(compared.begin(), model.id);
        compared_ = new ItemCheckList(workspace_, tr("Compare"), &Item::hasVectors, compared, 6);
        form.addRow(compared_->accessibleName(), compared_);
        reference_ = addNamedRow(form, tr("Independent space"),
                                 makeOptionalItemChoice(workspace_, &Item::hasVectors, reference, tr("None")));
    }

    void submit() override {
        std::vector<ItemId> compared = compared_->getCheckedItems();
        if (!health_->isChecked() && !stability_->isChecked() && !interpretability_->isChecked())
            throw Error("select at least one check");
        if (interpretability_->isChecked() && compared.empty())
            throw Error("select a model to compare");
        const ItemId reference = reference_->currentData().toLongLong();
        if (reference != 0)
            compared.push_back(reference);
        std::vector<ItemId> inputs = views_;
        inputs.insert(inputs.begin(), model_);
        if (interpretability_->isChecked())
            workspace_.submit("Interpretability", makeInterpretabilityStep({.hasReference = reference != 0}), compared);
        if (stability_->isChecked())
            workspace_.submit("Reproducibility", makeStabilityStep(std::size_t(refits_->value())), inputs);
        if (health_->isChecked())
            workspace_.submit("Health", makeHealthStep(), inputs);
    }

    Workspace& workspace_;
    ItemId model_;
    std::vector<ItemId> views_; ///< Empty unless the project has all of the model's inputs.
    QCheckBox* health_ = nullptr;
    QCheckBox* stability_ = nullptr;
    QCheckBox* interpretability_ = nullptr;
    QSpinBox* refits_ = new QSpinBox;
    ItemCheckList* compared_ = nullptr;
    QComboBox* reference_ = nullptr;
};

} // namespace

QDialog* makeCheckDialog(Workbench& workbench, const Item& model, const Item* earlier) {
    return new CheckDialog(workbench, model, earlier);
}

} // namespace sparselens
