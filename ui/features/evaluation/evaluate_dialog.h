#pragma once

#include "ui/shell/datasets/data_dialog.h"

class QCheckBox;
class QFormLayout;
class QSpinBox;

namespace sparselens {

class ItemCheckList;
class NormalizationBox;

/// Tests any models on any data: one step for each analysis.
class EvaluateDialog : public DataDialog {
public:
    EvaluateDialog(Workbench& workbench, const EvaluationPlan& plan);

protected:
    void submit() override;

private:
    QFormLayout* makeForm(const EvaluationPlan& plan);

    ItemCheckList* models_;
    QCheckBox* predicts_;
    QComboBox* dimensionTest_;
    NormalizationBox* normalization_;
    QSpinBox* refitDimensions_ = nullptr;
    QSpinBox* resamples_ = nullptr;
    QSpinBox* permutations_ = nullptr;
    QSpinBox* shuffles_ = nullptr;
    QSpinBox* seed_ = nullptr;
};

} // namespace sparselens
