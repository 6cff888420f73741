#pragma once

#include "core/figure/rdm_figures.h"
#include "ui/shell/workspace/workspace.h"

#include <QWidget>

class QComboBox;
class QPlainTextEdit;
class QPushButton;
class QSpinBox;

namespace sparselens {

class FormState;

/// Selects the words of RDMs and heatmaps. It switches to the shared selection whenever that has three words or more.
class WordChooser : public QWidget {
public:
    /// It captures by value, to run in the background.
    using Words = std::function<std::vector<CategorisedWord>(std::span<const RdmSource>, Project&, const TaskContext&)>;

    enum Mode { Shared, Dimension, Selected, Listed, SeveralDimensions };

    WordChooser(Workspace& workspace, std::function<void()> changed, Mode start = Shared, int count = 60);

    [[nodiscard]] Words getWords() const;
    void bindState(FormState& state);

private:
    [[nodiscard]] Mode getMode() const;
    void showMode();
    void readList();

    Workspace& workspace_;
    std::function<void()> changed_;
    QComboBox* mode_;
    QSpinBox* count_;
    QPlainTextEdit* list_;
    QPushButton* open_;
    std::vector<std::string> selected_;
    LatestTaskRunner reading_;
};

} // namespace sparselens
