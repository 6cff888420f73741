#pragma once

#include "ui/shell/workspace/workspace.h"

#include <QTimer>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QSpinBox;
class QTabWidget;

namespace sparselens {

/// Stores the values of a view's widgets in the project, as one JSON object under `key`. A widget's value at the time
/// of bindField() is its default, which applies when the stored value is absent or invalid.
class FormState : public QObject {
    Q_OBJECT
public:
    enum class Change {
        View, ///< Saved with Workspace::setViewState(), which a read-only project skips.
        Edit, ///< Saved with Workspace::setState().
    };

    /// `parent` must become a descendant of the main window, where addViewMemory() finds this object.
    FormState(Workspace& workspace, std::string key, QWidget* parent);

    /// Single-line fields hold queries, so their changes are Change::View, like those of a current page.
    void bindField(const std::string& name, QLineEdit* field);
    void bindField(const std::string& name, QTabWidget* field);
    void bindField(const std::string& name, QPlainTextEdit* field);
    void bindField(const std::string& name, QComboBox* field);
    void bindField(const std::string& name, QSpinBox* field);
    void bindField(const std::string& name, QCheckBox* field);
    /// `setValue` may throw Json::exception to reject a value. The owner calls scheduleSave() when the value changes.
    void bindValue(const std::string& name, std::function<Json()> getValue, std::function<void(const Json&)> setValue);

    /// Saves after a short delay, or when the project is closed.
    void scheduleSave(Change change);
    /// Call it after the selection is restored, because some fields also follow the selection.
    void restoreValues();

signals:
    void valuesRestored();

private:
    struct Binding {
        std::string name;
        std::function<Json()> getValue;
        std::function<void(const Json&)> setValue;
        Json defaultValue;
    };

    void savePendingChange();

    Workspace& workspace_;
    std::string key_;
    std::vector<Binding> bindings_;
    std::optional<Change> pendingChange_;
    QTimer saveTimer_;
};

} // namespace sparselens
