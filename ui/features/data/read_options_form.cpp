#include "ui/features/data/read_options_form.h"

#include "ui/widgets/box_layout.h"
#include "ui/widgets/forms.h"
#include "ui/widgets/path_edit.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>
#include <QToolButton>

namespace sparselens {

namespace {

auto setUnlessZero(std::optional<std::size_t>& target) {
    return [&target](std::size_t count) { target = count == 0 ? std::nullopt : std::optional(count); };
}

} // namespace

template <class Enum>
void ReadOptionsForm::addEnum(const QString& name, const QStringList& choices, Enum& target) {
    addChoice(name, QStringList(tr("Detect")) + choices, int(target), [&target](int index) { target = Enum(index); });
}

ReadOptionsForm::ReadOptionsForm(ReadOptions options)
    : options_(std::move(options)), memberForm_(new QFormLayout), members_(new QComboBox) {
    members_->setPlaceholderText(tr("Choose…"));
    addNamedRow(*memberForm_, tr("Part of the file"), members_);
    memberForm_->setRowVisible(members_, false);
    connect(members_, &QComboBox::currentIndexChanged, this, [this] {
        options_.member = members_->currentData().toString().toStdString();
        emit changed();
    });
    if (!options_.member.empty())
        listMemberChoices({{options_.member, {}}});

    QFormLayout* filters = form_ = new QFormLayout;
    addCount(tr("First rows"), tr("All"), options_.top.value_or(0), setUnlessZero(options_.top));
    addPath(tr("Only words in"), tr("A list of words"), options_.words);
    addText(tr("Only rows where"), tr("column=value"), options_.where);
    QFormLayout* descriptions = form_ = new QFormLayout;
    addPath(tr("Row labels"), tr("A list or table, if the rows have none"), options_.labels);
    addPath(tr("Metadata"), tr("A table that describes the rows"), options_.metadata);
    addText(tr("Matched by column"), tr("One with the labels, or by position"), options_.metadataKey);
    QBoxLayout* columns = makeRowLayout({{filters, 1}, {descriptions, 1}});
    columns->setSpacing(fontMetrics().height());

    auto* toggle = new QToolButton;
    toggle->setText(tr("Correct the format"));
    toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    toggle->setArrowType(Qt::RightArrow);
    toggle->setAutoRaise(true);
    toggle->setCheckable(true);
    QWidget* corrections = makeFormatFields();
    corrections->hide();
    connect(toggle, &QToolButton::toggled, this, [=](bool isOpen) {
        toggle->setArrowType(isOpen ? Qt::DownArrow : Qt::RightArrow);
        corrections->setVisible(isOpen);
    });
    makeColumnLayout({memberForm_, columns, toggle, corrections}, this, Margins::None);
}

QWidget* ReadOptionsForm::makeFormatFields() {
    QFormLayout* text = form_ = new QFormLayout;
    addEnum(tr("Format"), {tr("Text"), tr("word2vec binary"), tr("Raw float32")}, options_.encoding);
    addEnum(tr("Delimiter"), {tr("Space"), tr("Tab"), tr("Comma"), tr("Semicolon")}, options_.delimiter);
    addEnum(tr("Decimal mark"), {tr("Point"), tr("Comma")}, options_.decimalMark);
    addCount(tr("Skip lines"), tr("None"), options_.skipLines,
             [this](std::size_t count) { options_.skipLines = count; });
    QFormLayout* shape = form_ = new QFormLayout;
    addYesNo(tr("Header line"), options_.header);
    addYesNo(tr("Rows have labels"), options_.wordColumn);
    addYesNo(tr("Transpose"), options_.transpose);
    addCount(tr("Raw row width"), tr("Detect"), options_.dimensions.value_or(0), setUnlessZero(options_.dimensions));
    QFormLayout* rows = form_ = new QFormLayout;
    addText(tr("Column of labels"), tr("Detect"), options_.labelColumn);
    addText(tr("Array of labels"), tr("Detect"), options_.labelMember);
    addEnum(tr("Repeated labels"), {tr("Keep the first"), tr("Keep all")}, options_.repeats);
    addEnum(tr("Treat as"), {tr("Dense vectors"), tr("Sparse codes")}, options_.storage);
    auto* fields = new QWidget;
    makeRowLayout({{text, 1}, {shape, 1}, {rows, 1}}, fields, Margins::None)->setSpacing(fontMetrics().height());
    return fields;
}

void ReadOptionsForm::editOptions(const std::function<void(ReadOptions&)>& edit) {
    edit(options_);
    emit changed();
}

void ReadOptionsForm::listMemberChoices(const std::vector<Member>& members) {
    const QSignalBlocker quiet(members_);
    for (const Member& member : members) {
        const QString name = toQString(member.name);
        if (members_->findData(name) < 0)
            members_->addItem(member.description.empty() ? name : name + " (" + toQString(member.description) + ')',
                              name);
    }
    members_->setCurrentIndex(members_->findData(toQString(options_.member)));
    memberForm_->setRowVisible(members_, members_->count() > 1 || !options_.member.empty());
}

void ReadOptionsForm::addPath(const QString& name, const QString& unsetText, std::filesystem::path& target) {
    PathEdit* line = addNamedRow(*form_, name, new PathEdit(target));
    line->setPlaceholderText(unsetText);
    connect(line, &QLineEdit::textChanged, this, [this, line, &target] {
        target = line->getPath();
        emit changed();
    });
}

void ReadOptionsForm::addText(const QString& name, const QString& unsetText, std::string& target) {
    auto* line = new QLineEdit(toQString(target));
    line->setPlaceholderText(unsetText);
    connect(line, &QLineEdit::textChanged, this, [this, &target](const QString& text) {
        target = text.toStdString();
        emit changed();
    });
    addNamedRow(*form_, name, line);
}

void ReadOptionsForm::addCount(const QString& name, const QString& zeroText, std::size_t value,
                               const std::function<void(std::size_t)>& set) {
    auto* box = new QSpinBox;
    box->setRange(0, 100'000'000);
    box->setSpecialValueText(zeroText);
    box->setValue(int(value));
    connect(box, &QSpinBox::valueChanged, this, [this, set](int count) {
        set(count);
        emit changed();
    });
    addNamedRow(*form_, name, box);
}

void ReadOptionsForm::addChoice(const QString& name, const QStringList& choices, int selected,
                                const std::function<void(int)>& set) {
    auto* box = new QComboBox;
    box->addItems(choices);
    box->setCurrentIndex(selected);
    connect(box, &QComboBox::currentIndexChanged, this, [this, set](int index) {
        set(index);
        emit changed();
    });
    addNamedRow(*form_, name, box);
}

void ReadOptionsForm::addYesNo(const QString& name, std::optional<bool>& target) {
    addChoice(name, {tr("Detect"), tr("Yes"), tr("No")},
              !target   ? 0
              : *target ? 1
                        : 2,
              [&target](int index) { target = index == 0 ? std::nullopt : std::optional(index == 1); });
}

} // namespace sparselens
