#pragma once

#include "ui/shell/workspace/fit_request.h"
#include "ui/shell/workspace/workspace.h"

#include <QWidget>

class QComboBox;
class QGridLayout;
class QPushButton;
class QToolButton;

namespace sparselens {

class NormalizationBox;
class NumberBox;

/// The views of a fit, one a row: which vectors, their normalisation and their weight.
class FitViewsEditor : public QWidget {
    Q_OBJECT
public:
    FitViewsEditor(const Workspace& workspace, const FitRequest& request);

    [[nodiscard]] std::size_t count() const { return rows_.size(); }
    /// Vectors that are not yet a view, or 0 if the project has none.
    [[nodiscard]] ItemId findUnusedVectors() const;
    void addUnusedView();
    void keepFirstView();
    void setNormalization(std::optional<Normalization> kind);
    [[nodiscard]] bool allHave(std::optional<Normalization> kind) const;

    /// Sets the request's inputs and views. Throws Error for a weight that is not a number, or for a view specified
    /// twice.
    void fill(FitRequest& request) const;

signals:
    void changed();

private:
    struct Row {
        QComboBox* vectors;
        NormalizationBox* normalization;
        NumberBox* weight;
        QToolButton* remove;
    };

    void addRow(ItemId input, const ViewSettings& view);
    void removeRow(std::size_t index);
    void rowsChanged();

    const Workspace& workspace_;
    QGridLayout* grid_;
    QPushButton* add_;
    std::vector<Row> rows_;
};

} // namespace sparselens
