#pragma once

#include "core/schema/step_descriptor.h"
#include "ui/shell/dialogs/step_dialog.h"
#include "ui/widgets/forms.h"

namespace sparselens {

/// The base of the dialogs for derived spaces. Each is initialised from a step and its inputs: new ones, or an item's.
class DeriveDialog : public StepDialog {
    Q_OBJECT
public:
    DeriveDialog(QWidget* parent, Workspace& workspace, const QString& title, const QString& explanation);

    Workspace& workspace() { return workspace_; }
    template <class Field>
    Field* add(const QString& name, Field* field) {
        return addNamedRow(*form_, name, field);
    }
    /// Adds a combo box for the step's next input.
    QComboBox* addInput(const QString& name, ItemId selected);
    [[nodiscard]] std::vector<ItemId> inputs() const;
    [[nodiscard]] QStringList inputNames() const;
    /// Adds a combo box of the first input's metadata columns, after an entry for none. Its item data are their names.
    QComboBox* addColumnChoice(const QString& name, const QString& noneText, const std::string& selected);
    /// Keeps showing how many words the inputs share, and which each one loses.
    void showLosses();

    /// The name of the result and its step. It may throw Error.
    std::function<std::pair<QString, Step>()> result;

private:
    void submit() override;

    Workspace& workspace_;
    QFormLayout* form_;
    std::vector<QComboBox*> inputs_;
    LatestTaskRunner query_;
};

/// One way to derive vectors.
struct DerivationEntry {
    const StepDescriptor& kind;
    QString action;
    QString explanation;
    /// Adds the fields, filled in from `settings`, which are empty for a new item.
    void (*fill)(DeriveDialog& dialog, const std::vector<ItemId>& inputs, const Json& settings);
};

const std::vector<DerivationEntry>& derivations();

} // namespace sparselens
