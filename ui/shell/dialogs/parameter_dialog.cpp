#include "ui/shell/dialogs/parameter_dialog.h"

#include "core/project/lineage.h"
#include "ui/shell/dialogs/item_choices.h"
#include "ui/widgets/forms.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/path_edit.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <ranges>

namespace sparselens {
namespace {

/// "max_iterations" and "--with" become "Max iterations" and "With".
QString makeCaption(std::string_view key) {
    return capitalise(toQString(key).toLower().replace('_', ' ').replace('-', ' ').trimmed());
}

QStringList formatValues(const Json& values) {
    QStringList texts;
    for (const Json& value : values) // A scalar iterates as one element, and null as none.
        texts.push_back(toQString(formatValue(value)));
    return texts;
}

} // namespace

ParameterDialog::ParameterDialog(QWidget* parent, Workspace& workspace, const StepDescriptor& kind, const Item* earlier)
    : StepDialog(parent, toQString(kind.title), tr("Run")), workspace_(workspace), kind_(kind), form_(new QFormLayout) {
    getBody().addWidget(makePlainLabel(formatSentence(toQString(kind.summary)), TextRole::Muted));
    getBody().addLayout(form_);
    std::vector<ItemId> candidates = earlier ? earlier->inputs : workspace.getSelectedVectors();
    for (const InputGroup& group : kind.inputs)
        addInputGroup(group, candidates);
    const Json arguments = earlier ? kind.toArguments(getCurrentSettings(*earlier)) : Json::object();
    for (const Parameter& parameter : kind.parameters) {
        if (!parameter.isInternal && !std::ranges::contains(kind.inputs, parameter.key, &InputGroup::flagKey))
            addField(parameter, arguments.value(parameter.key, Json()));
    }
}

void ParameterDialog::addInputGroup(const InputGroup& group, std::vector<ItemId>& candidates) {
    const auto filter = [group](const Item& item) {
        return group.isModel ? item.isModel() && item.metadata->views.size() >= group.minViewCount : item.hasVectors();
    };
    const std::vector<ItemId> selected(std::from_range, candidates | std::views::take(group.maxCount));
    candidates.erase(candidates.begin(), candidates.begin() + std::ssize(selected));
    const QString caption = makeCaption(group.name);
    if (group.maxCount > 1) {
        auto* list = addNamedRow(*form_, caption, new ItemCheckList(workspace_, caption, filter, selected, 5));
        list->setToolTip(toQString(group.help));
        inputGetters_.emplace_back([list] { return list->getCheckedItems(); });
        return;
    }
    const ItemId initial = selected.empty() ? 0 : selected.front();
    QComboBox* choice = group.minCount == 0 ? makeOptionalItemChoice(workspace_, filter, initial, tr("None"))
                                            : makeItemChoice(workspace_, filter, initial);
    addNamedRow(*form_, caption, choice)->setToolTip(toQString(group.help));
    inputGetters_.emplace_back([choice] {
        const ItemId id = choice->currentData().toLongLong();
        return id == 0 ? std::vector<ItemId>() : std::vector{id};
    });
}

void ParameterDialog::addField(const Parameter& parameter, const Json& value) {
    const QStringList initial = formatValues(value);
    const QString defaultText = capitalise(toQString(parameter.formatDefault()));
    const auto addRow = [&](QWidget* field) {
        addNamedRow(*form_, makeCaption(parameter.key), field)->setToolTip(escapeToolTip(toQString(parameter.help)));
    };
    auto& getTexts = textGetters_[parameter.key];
    if (parameter.type == ParameterType::Flag) {
        auto* box = new QCheckBox;
        box->setChecked((value.is_null() ? parameter.defaultValue : value) == true);
        getTexts = [box] { return formatValues(box->isChecked()); };
        addRow(box);
    } else if (parameter.type == ParameterType::Path) {
        std::vector<PathEdit*> edits;
        for (const QString& path : initial.empty() ? QStringList{QString()} : initial)
            addRow(edits.emplace_back(new PathEdit(getPath(path))));
        getTexts = [edits] {
            QStringList paths;
            for (const PathEdit* edit : edits)
                paths.push_back(toDisplayPath(edit->getPath()));
            paths.removeAll(QString());
            return paths;
        };
    } else if (!parameter.choices.empty() && parameter.cardinality == Cardinality::Single) {
        auto* choice = new QComboBox;
        choice->addItem(tr("Default: %1").arg(toQString(parameter.formatDefault())), QStringList());
        for (const std::string_view name : parameter.choices)
            choice->addItem(toQString(name), QStringList{toQString(name)});
        choice->setCurrentIndex(choice->findData(initial));
        getTexts = [choice] { return choice->currentData().toStringList(); };
        addRow(choice);
    } else {
        auto* edit = new QLineEdit(initial.join(' '));
        edit->setPlaceholderText(defaultText);
        getTexts = [edit, isList = parameter.cardinality != Cardinality::Single] {
            const QString text = edit->text().trimmed();
            return isList || text.isEmpty() ? text.split(' ', Qt::SkipEmptyParts) : QStringList{text};
        };
        addRow(edit);
    }
}

void ParameterDialog::submit() {
    std::vector<ItemId> inputs;
    Json arguments = Json::object();
    for (const auto& [group, getInputs] : std::views::zip(kind_.inputs, inputGetters_)) {
        const std::vector<ItemId> ids = getInputs();
        if (ids.size() < group.minCount)
            throw Error(tr("“%1” requires at least %2, got %3")
                            .arg(makeCaption(group.name))
                            .arg(group.minCount)
                            .arg(ids.size())
                            .toStdString());
        if (!group.flagKey.empty())
            arguments[group.flagKey] = !ids.empty();
        inputs.append_range(ids);
    }
    try {
        for (const auto& [key, getTexts] : textGetters_) {
            const Parameter& parameter = *kind_.findParameter(key);
            for (const QString& text : getTexts()) {
                const Json value = parameter.parseValue(text.toStdString());
                if (parameter.cardinality != Cardinality::Single)
                    arguments[key].push_back(value);
                else if (!value.is_null())
                    arguments[key] = value;
            }
        }
        workspace_.submit(std::string(kind_.title), kind_.makeStep(arguments, inputs.size()), inputs);
    } catch (const ParameterError& error) {
        throw Error(
            error.formatMessage([](const std::string& key) { return "“" + makeCaption(key).toStdString() + "”"; }));
    }
}

} // namespace sparselens
