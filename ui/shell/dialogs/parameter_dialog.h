#pragma once

#include "core/schema/step_descriptor.h"
#include "ui/shell/dialogs/step_dialog.h"
#include "ui/shell/workspace/workspace.h"

class QFormLayout;

namespace sparselens {

/// The dialog of a kind that has no dialog of its own, generated from its inputs and parameters.
class ParameterDialog final : public StepDialog {
public:
    /// `earlier` is the item to run again, or null.
    ParameterDialog(QWidget* parent, Workspace& workspace, const StepDescriptor& kind, const Item* earlier);

private:
    /// Removes the group's initial selection from the front of `candidates`.
    void addInputGroup(const InputGroup& group, std::vector<ItemId>& candidates);
    void addField(const Parameter& parameter, const Json& value);
    void submit() override;

    Workspace& workspace_;
    const StepDescriptor& kind_;
    QFormLayout* form_;
    std::vector<std::function<std::vector<ItemId>()>> inputGetters_;  ///< One for each InputGroup.
    std::map<std::string, std::function<QStringList()>> textGetters_; ///< By parameter key. Empty if it is unset.
};

} // namespace sparselens
