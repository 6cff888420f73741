#pragma once

#include "core/steps/hypernyms/hypernym_step.h"
#include "ui/shell/dialogs/step_dialog.h"

class QCheckBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace sparselens {

class NumberBox;

/// Sets up the training of a hypernym ranker, or its ablation.
class HypernymDialog : public StepDialog {
    Q_OBJECT
public:
    HypernymDialog(QWidget* parent, Workspace& workspace, const StepDescriptor& kind, const std::vector<ItemId>& inputs,
                   HypernymSettings settings);

private:
    QLineEdit* addFile(QFormLayout& form, const QString& name, const QString& hint, std::filesystem::path& target);
    QWidget* makeFiles();
    QWidget* makePairsSettings(ItemId codes);
    void findTaskFiles();
    void showState();
    void submit() override;

    Workspace& workspace_;
    const StepDescriptor& kind_;
    HypernymSettings settings_;
    QComboBox* vectors_;
    QComboBox* source_;
    QComboBox* method_;
    QComboBox* rule_;
    QComboBox* codes_ = nullptr;
    QSpinBox* dimensions_;
    NumberBox* lambda_;
    QLineEdit* tree_;
    QSpinBox* negatives_;
    QWidget* files_ = nullptr;
    QWidget* pairsSettings_ = nullptr;
    std::array<QLineEdit*, 4> taskFiles_{}; ///< Training gold, queries, gold and vocabulary.
};

/// For example "Sparse pairs, 1A".
std::string makeHypernymsName(const StepDescriptor& kind, const HypernymSettings& settings);

} // namespace sparselens
