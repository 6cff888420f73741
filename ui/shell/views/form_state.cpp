#include "ui/shell/views/form_state.h"

#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTabWidget>

namespace sparselens {
namespace {

constexpr int formSaveDelayMilliseconds = 500;

/// For a QComboBox or QTabWidget.
template <class Widget>
void bindCurrentIndex(FormState& state, const std::string& name, Widget* field) {
    state.bindValue(
        name, [field] { return Json(field->currentIndex()); },
        [field, defaultIndex = field->currentIndex()](const Json& value) {
            const int index = value.get<int>();
            field->setCurrentIndex(index >= 0 && index < field->count() ? index : defaultIndex);
        });
}

} // namespace

FormState::FormState(Workspace& workspace, std::string key, QWidget* parent)
    : QObject(parent), workspace_(workspace), key_(std::move(key)) {
    saveTimer_.setSingleShot(true);
    saveTimer_.setInterval(formSaveDelayMilliseconds);
    connect(&saveTimer_, &QTimer::timeout, this, &FormState::savePendingChange);
    connect(&workspace, &Workspace::aboutToLeaveProject, this, &FormState::savePendingChange);
}

void FormState::bindField(const std::string& name, QLineEdit* field) {
    bindValue(
        name, [field] { return Json(field->text().toStdString()); },
        [field](const Json& value) { field->setText(toQString(value.get<std::string>())); });
    connect(field, &QLineEdit::textChanged, this, [this] { scheduleSave(Change::View); });
}

void FormState::bindField(const std::string& name, QTabWidget* field) {
    bindCurrentIndex(*this, name, field);
    connect(field, &QTabWidget::currentChanged, this, [this] { scheduleSave(Change::View); });
}

void FormState::bindField(const std::string& name, QPlainTextEdit* field) {
    bindValue(
        name, [field] { return Json(field->toPlainText().toStdString()); },
        [field](const Json& value) { field->setPlainText(toQString(value.get<std::string>())); });
    connect(field, &QPlainTextEdit::textChanged, this, [this] { scheduleSave(Change::Edit); });
}

void FormState::bindField(const std::string& name, QComboBox* field) {
    bindCurrentIndex(*this, name, field);
    // Only the user causes activated(); the index may also follow the selection.
    connect(field, &QComboBox::currentIndexChanged, this, [this] { scheduleSave(Change::View); });
    connect(field, &QComboBox::activated, this, [this] { scheduleSave(Change::Edit); });
}

void FormState::bindField(const std::string& name, QSpinBox* field) {
    bindValue(
        name, [field] { return Json(field->value()); },
        [field](const Json& value) { field->setValue(value.get<int>()); });
    connect(field, &QSpinBox::valueChanged, this, [this] { scheduleSave(Change::Edit); });
}

void FormState::bindField(const std::string& name, QCheckBox* field) {
    bindValue(
        name, [field] { return Json(field->isChecked()); },
        [field](const Json& value) { field->setChecked(value.get<bool>()); });
    connect(field, &QCheckBox::toggled, this, [this] { scheduleSave(Change::Edit); });
}

void FormState::bindValue(const std::string& name, std::function<Json()> getValue,
                          std::function<void(const Json&)> setValue) {
    Json defaultValue = getValue();
    bindings_.emplace_back(name, std::move(getValue), std::move(setValue), std::move(defaultValue));
}

void FormState::scheduleSave(Change change) {
    if (pendingChange_ != Change::Edit)
        pendingChange_ = change;
    saveTimer_.start();
}

void FormState::restoreValues() {
    const Json values = workspace_.getState(key_);
    for (const Binding& binding : bindings_) {
        try {
            binding.setValue(values.contains(binding.name) ? values[binding.name] : binding.defaultValue);
        } catch (const Json::exception&) {
            binding.setValue(binding.defaultValue);
        }
    }
    // Switching projects and restoring values are not changes to save.
    pendingChange_.reset();
    emit valuesRestored();
}

void FormState::savePendingChange() {
    const std::optional<Change> change = std::exchange(pendingChange_, std::nullopt);
    if (!change)
        return;
    Json values = Json::object();
    for (const Binding& binding : bindings_)
        values[binding.name] = binding.getValue();
    if (change == Change::Edit)
        workspace_.setState(key_, values);
    else
        workspace_.setViewState(key_, values);
}

} // namespace sparselens
