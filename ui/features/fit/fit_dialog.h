#pragma once

#include "ui/shell/dialogs/step_dialog.h"
#include "ui/shell/workspace/fit_request.h"

class QFormLayout;
class QLineEdit;
class QRadioButton;
class QSpinBox;

namespace sparselens {

class FitViewsEditor;
class NumberBox;

/// Sets up NNSE or JNNSE, starting from a request.
class FitDialog : public StepDialog {
    Q_OBJECT
public:
    static constexpr std::size_t defaultActiveCount = 16;

    FitDialog(QWidget* parent, Workspace& workspace, const FitRequest& request);

private:
    void layOut();
    void applyPreset(int index);
    void showState();
    [[nodiscard]] FitRequest request() const;
    void submit() override;

    Workspace& workspace_;
    FitOptions start_; ///< Supplies the options for which the dialog has no field.
    QComboBox* preset_;
    FitViewsEditor* views_;
    QLabel* equation_;
    QLabel* lambdaNote_ = nullptr;
    QSpinBox* dimensions_;
    QRadioButton* byActive_;
    QSpinBox* active_;
    QRadioButton* byLambda_;
    NumberBox* lambda_;
    QRadioButton* bySparsity_;
    NumberBox* sparsity_;
    QComboBox* lexicon_;
    QLineEdit* tree_;
    QLineEdit* seed_;
    NumberBox* tolerance_;
    QLineEdit* name_;
    QFormLayout* form_;
    bool wasJoint_ = false;
};

} // namespace sparselens
