#pragma once

#include "ui/shell/dialogs/step_dialog.h"

namespace sparselens {

/// Encodes other words with a model's dictionary: vectors are selected for any of its views.
class EncodeDialog : public StepDialog {
    Q_OBJECT
public:
    /// `earlier` is an encoding to start from, or null.
    EncodeDialog(QWidget* parent, Workspace& workspace, const Item& model, const Item* earlier);

private:
    void submit() override;

    Workspace& workspace_;
    ItemId model_;
    std::vector<QComboBox*> choices_; ///< Indexed by view.
};

} // namespace sparselens
