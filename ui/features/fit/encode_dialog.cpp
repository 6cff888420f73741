#include "ui/features/fit/encode_dialog.h"

#include "core/steps/encode/encode_step.h"
#include "core/steps/fit/fit_step.h"
#include "ui/shell/dialogs/item_choices.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QFormLayout>

namespace sparselens {
namespace {

/// The vectors that an earlier encoding used for a view, or 0.
ItemId findInputForView(const Item& encoding, std::size_t view) {
    const std::vector<std::size_t> views = parseEncodeViews(encoding.step.settings);
    for (std::size_t i = 1; i < encoding.inputs.size(); ++i) {
        if ((views.empty() ? i - 1 : views.at(i - 1)) == view)
            return encoding.inputs[i];
    }
    return 0;
}

} // namespace

EncodeDialog::EncodeDialog(QWidget* parent, Workspace& workspace, const Item& model, const Item* earlier)
    : StepDialog(parent, tr("Encode New Words"), tr("Encode")), workspace_(workspace), model_(model.id) {
    getBody().addWidget(makePlainLabel(
        tr("The words get codes in the dimensions of “%1”, with its dictionary, lambda and normalisation. "
           "Their vectors must come from the same space as those it was fitted to, and be open in this project.")
            .arg(toQString(model.name))));
    auto* form = new QFormLayout;
    for (const ModelView& view : model.metadata->views) {
        const auto fits = [&](const Item& item) {
            return item.hasVectors() && !item.isModel() && item.metadata->dimensions == view.width;
        };
        QComboBox* choice = makeOptionalItemChoice(
            workspace, fits, earlier ? findInputForView(*earlier, choices_.size()) : 0, tr("None"));
        if (!earlier)
            choice->setCurrentIndex(choice->count() - 1);
        QLabel* caption =
            makePlainLabel(tr("Vectors like %1 (%2 columns)").arg(toQString(view.name), QString::number(view.width)));
        caption->setWordWrap(false);
        choice->setAccessibleName(caption->text());
        form->addRow(caption, choice);
        choices_.push_back(choice);
    }
    getBody().addLayout(form);
}

void EncodeDialog::submit() {
    std::vector<ItemId> inputs{model_};
    std::vector<std::size_t> views;
    QStringList names;
    for (std::size_t view = 0; view < choices_.size(); ++view) {
        if (const ItemId input = choices_[view]->currentData().toLongLong(); input != 0) {
            inputs.push_back(input);
            views.push_back(view);
            names.append(choices_[view]->currentText());
        }
    }
    if (views.empty())
        throw Error(tr("choose vectors for at least one view").toStdString());
    workspace_.submit(tr("%1, encoded").arg(names.join(" + ")).toStdString(), makeEncodeStep(views), inputs);
}

} // namespace sparselens
