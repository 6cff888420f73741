#include "ui/shell/datasets/data_chooser.h"

#include "ui/widgets/box_layout.h"
#include "ui/widgets/forms.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/number_box.h"
#include "ui/widgets/path_edit.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QMenu>
#include <QPushButton>
#include <QTreeWidget>

namespace sparselens {

DataChooser::DataChooser(const std::function<void()>& getMore, std::optional<DataKind> only)
    : tree_(new QTreeWidget), credit_(makePlainLabel({}, TextRole::Muted)), form_(new QFormLayout) {
    const int line = fontMetrics().height();
    tree_->setAccessibleName(tr("Data"));
    form_->setHorizontalSpacing(10);
    tree_->setHeaderHidden(true);
    tree_->setRootIsDecorated(false);
    tree_->setItemsExpandable(false);
    tree_->setMinimumWidth(25 * line);
    tree_->setFixedHeight(12 * line);
    for (const QString& title : {tr("Word similarity"), tr("Property norms"), tr("Brain data")}) {
        auto* group = new QTreeWidgetItem(tree_, {title});
        group->setFlags(Qt::ItemIsEnabled);
        group->setExpanded(true);
        group->setHidden(only && int(*only) != tree_->indexOfTopLevelItem(group));
        QFont bold = font();
        bold.setBold(true);
        group->setFont(0, bold);
    }
    auto* menu = new QMenu(this);
    const auto addFileAction = [&](const QString& text, DataKind kind, bool isDirectory) {
        if (only.value_or(kind) == kind)
            menu->addAction(text, this, [=, this] { promptForFiles(kind, isDirectory); });
    };
    addFileAction(tr("Word &Pairs…"), DataKind::Similarity, false);
    addFileAction(tr("Property &Norms…"), DataKind::Norms, false);
    addFileAction(tr("&RDMs or Response Patterns…"), DataKind::Brain, false);
    addFileAction(tr("A &Directory of RDMs…"), DataKind::Brain, true);
    auto* add = new QPushButton(tr("&Add Files"));
    add->setMenu(menu);
    auto* get = new QPushButton(tr("&Get Data Sets…"));
    connect(get, &QPushButton::clicked, this, getMore);
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {add, get}) {
        button->setAutoDefault(false);
        buttons->addWidget(button);
    }
    buttons->addStretch();

    credit_->setAlignment(Qt::AlignTop);
    credit_->setFixedHeight(4 * line);
    credit_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    makeColumnLayout({tree_, buttons, credit_, form_, stretchSpace}, this, Margins::None);
    makeFields();
    connect(tree_, &QTreeWidget::currentItemChanged, this, &DataChooser::showCurrent);
    showCurrent();
}

void DataChooser::makeFields() {
    const auto addText = [this](std::optional<DataKind> kind, const QString& name, const QString& defaultValue,
                                QLineEdit* field, auto get, auto set) {
        addNamedRow(*form_, name, field)->setPlaceholderText(defaultValue);
        connect(field, &QLineEdit::textChanged, this, [=, this](const QString& text) {
            if (Entry* entry = getCurrentEntry())
                set(*entry, text);
        });
        fields_.push_back({kind, field, [=](const Entry& entry) { field->setText(get(entry)); }});
    };
    const auto addSetting = [&](std::optional<DataKind> kind, const QString& name, const QString& defaultValue,
                                auto setting, QLineEdit* field = new QLineEdit) {
        addText(
            kind, name, defaultValue, field,
            [=](const Entry& entry) { return toDisplayPath(entry.data.reading.*setting); },
            [=](Entry& entry, const QString& text) { entry.data.reading.*setting = text.toStdString(); });
    };
    const auto addColumnSettings =
        [&](DataKind kind, std::initializer_list<std::pair<QString, std::string EvaluationData::*>> columns) {
            for (const auto& [name, setting] : columns)
                addSetting(kind, name, tr("Detected"), setting);
        };
    addSetting(DataKind::Similarity, tr("Rating column"), tr("Detected"), &EvaluationData::ratingColumn);
    addColumnSettings(DataKind::Similarity, {{tr("First column"), &EvaluationData::firstColumn},
                                             {tr("Second column"), &EvaluationData::secondColumn}});
    addColumnSettings(DataKind::Norms, {{tr("Concept column"), &EvaluationData::conceptColumn},
                                        {tr("Property column"), &EvaluationData::propertyColumn},
                                        {tr("Value column"), &EvaluationData::valueColumn}});
    addColumnSettings(DataKind::Brain, {{tr("RDM value column"), &EvaluationData::rdmValueColumn},
                                        {tr("Participant column"), &EvaluationData::participantColumn}});
    addSetting(DataKind::Norms, tr("File of classes"), tr("As in the data"), &EvaluationData::classes, new PathEdit);
    addText(
        DataKind::Norms, tr("Threshold"), tr("Any value above 0"), new QLineEdit,
        [](const Entry& entry) { return entry.threshold; },
        [](Entry& entry, const QString& text) { entry.threshold = text; });
    addSetting(DataKind::Norms, tr("Columns"), tr("All, or FIRST:LAST"), &EvaluationData::columns);
    addSetting(DataKind::Brain, tr("File of words"), tr("As in the data"), &EvaluationData::rdmLabels, new PathEdit);

    QComboBox* values = addNamedRow(*form_, tr("Values"), new QComboBox);
    values->addItems({tr("Detected"), tr("Distances"), tr("Similarities"), tr("Responses, a row for each word")});
    connect(values, &QComboBox::activated, this,
            [this](int index) { getCurrentEntry()->data.reading.rdmKind = RdmKind(index); });
    fields_.push_back({DataKind::Brain, values,
                       [values](const Entry& entry) { values->setCurrentIndex(int(entry.data.reading.rdmKind)); }});
    addSetting({}, tr("Sheet or array"), tr("Detected"), &EvaluationData::member);
}

DataChooser::Entry* DataChooser::getCurrentEntry() {
    const auto found = std::ranges::find(entries_, tree_->currentItem(), &Entry::item);
    return found == entries_.end() ? nullptr : &*found;
}

void DataChooser::showCurrent() {
    const Entry* entry = getCurrentEntry();
    for (const Field& field : fields_) {
        const bool applies = entry && field.kind.value_or(entry->data.kind) == entry->data.kind;
        form_->setRowVisible(field.row, applies);
        if (applies)
            field.show(*entry);
    }
    credit_->setText(!entry                       ? QString()
                     : entry->data.credit.empty() ? toDisplayPath(entry->data.reading.files.front())
                                                  : toQString(entry->data.credit));
}

void DataChooser::add(const TestData& added, bool checked, bool isGuess) {
    if (added.kind == DataKind::Similarity && added.reading.files.size() > 1) {
        for (const std::filesystem::path& file : added.reading.files) {
            TestData one = added;
            one.name = makeFilesName({&file, 1});
            one.reading.files = {file};
            add(one, checked, isGuess);
        }
        return;
    }
    auto entry = std::ranges::find_if(entries_, [&](const Entry& other) {
        return other.data.kind == added.kind && other.data.reading.files == added.reading.files;
    });
    if (entry == entries_.end()) {
        auto* item = new QTreeWidgetItem(tree_->topLevelItem(int(added.kind)), {toQString(added.name)});
        item->setCheckState(0, Qt::Unchecked);
        entry = entries_.insert(
            entry,
            {added, item, added.reading.threshold ? QString::number(*added.reading.threshold, 'g', 15) : QString()});
    } else if (entry->data.credit.empty() && !added.credit.empty()) {
        entry->data.name = added.name;
        entry->data.credit = added.credit;
        entry->item->setText(0, toQString(added.name));
    }
    if (checked) {
        guessed_ = isGuess ? entry->item : nullptr;
        entry->item->setCheckState(0, Qt::Checked);
        tree_->setCurrentItem(entry->item);
    }
    showCurrent();
}

void DataChooser::promptForFiles(DataKind kind, bool isDirectory) {
    promptForPath(this, {tr("Add Data"), isDirectory ? PathKind::Directory : PathKind::ExistingFiles},
                  [=, this](const std::filesystem::path& path) {
                      if (guessed_)
                          std::exchange(guessed_, nullptr)->setCheckState(0, Qt::Unchecked);
                      // Participants are scored together, so added files are merged into the current entry.
                      Entry* entry = getCurrentEntry();
                      if (kind != DataKind::Brain || !entry || entry->data.kind != kind ||
                          !entry->data.credit.empty() || entry->item->checkState(0) != Qt::Checked) {
                          add({kind, makeFilesName({&path, 1}), {{path}}}, true);
                      } else if (std::vector<std::filesystem::path>& files = entry->data.reading.files;
                                 std::ranges::count(files, path) == 0) {
                          files.push_back(path);
                          entry->data.name = makeFilesName(files);
                          entry->item->setText(0, toQString(entry->data.name));
                      }
                  });
}

std::vector<TestData> DataChooser::getCheckedItems() const {
    std::vector<TestData> selected;
    for (const auto& [listed, item, threshold] : entries_) {
        if (item->checkState(0) != Qt::Checked)
            continue;
        selected.push_back(listed);
        selected.back().reading.threshold.reset();
        if (!threshold.isEmpty()) {
            NumberBox number(tr("Threshold"), 0);
            number.setText(threshold);
            selected.back().reading.threshold = number.getValue();
        }
    }
    return selected;
}

} // namespace sparselens
