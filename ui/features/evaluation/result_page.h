#pragma once

#include "core/figure/report.h"
#include "ui/shell/workspace/workspace.h"
#include "ui/widgets/text.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;

namespace sparselens {

/// A finished evaluation, read from the project.
struct Evaluation {
    ItemId id;
    std::vector<ItemId> inputs;
    ResultPtr result;
    Report report;
};

using EvaluationPtr = std::shared_ptr<const Evaluation>;

/// One page of the Evaluation tab: a row of combo boxes above linked tables and figures.
class ResultPage : public QWidget {
protected:
    ResultPage(Workspace& workspace, EvaluationPtr evaluation);

    /// Adds a combo box that calls `changed` on every change.
    QComboBox* addChoice(const QString& name, const QStringList& entries, const std::function<void()>& changed);
    QComboBox* addModelChoice(const std::function<void()>& changed);
    /// "All classes" and then each of the norms' classes. It is hidden if they have none.
    QComboBox* addClassChoice(const std::function<void()>& changed);
    void addControl(QWidget* control);
    /// Adds a full-width widget at its preferred height.
    void addRow(QWidget* part);
    /// Lays out widgets side by side, each with the specified fraction of the width.
    void setParts(std::initializer_list<std::pair<QWidget*, int>> parts, Qt::Orientation orientation = Qt::Horizontal);

    /// Opens the word, the dimension in its model, or a sweep's model.
    void follow(const Link& link);
    template <class TypedReport>
    [[nodiscard]] TypedReport getReport() const {
        return evaluation_->result->report.get<TypedReport>();
    }

    Workspace& workspace_;
    EvaluationPtr evaluation_;

private:
    QBoxLayout* controls_;
};

/// Empty for all classes.
std::string getSelectedClass(const QComboBox& choice);
/// The `name` of each element.
QStringList listNames(const auto& elements) {
    QStringList names;
    for (const auto& element : elements)
        names.append(toQString(element.name));
    return names;
}

// The pages. Each kind of evaluation has the first, and some of the others.

/// The main figure and tables.
QWidget* makeScoresPage(const Evaluation& evaluation, std::span<const ResultTable> tables);
/// The only page of a check or a sweep.
QWidget* makeCheckPage(Workspace& workspace, const EvaluationPtr& evaluation);
QWidget* makePairsPage(Workspace& workspace, const EvaluationPtr& evaluation);
QWidget* makePropertiesPage(Workspace& workspace, const EvaluationPtr& evaluation);
QWidget* makeCoefficientsPage(Workspace& workspace, const EvaluationPtr& evaluation);
QWidget* makeMatchesPage(Workspace& workspace, const EvaluationPtr& evaluation);
QWidget* makeParticipantsPage(Workspace& workspace, const EvaluationPtr& evaluation);
QWidget* makeSecondLevelPage(Workspace& workspace, const EvaluationPtr& evaluation);

} // namespace sparselens
