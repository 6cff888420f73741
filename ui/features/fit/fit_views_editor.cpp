#include "ui/features/fit/fit_views_editor.h"

#include "ui/shell/dialogs/item_choices.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/normalization_box.h"
#include "ui/widgets/number_box.h"

#include <QComboBox>
#include <QGridLayout>
#include <QPushButton>
#include <QToolButton>

namespace sparselens {

FitViewsEditor::FitViewsEditor(const Workspace& workspace, const FitRequest& request)
    : workspace_(workspace), grid_(new QGridLayout), add_(new QPushButton(tr("&Add a View"))) {
    int column = 0;
    for (const QString& heading : {tr("Vectors"), tr("Normalisation"), tr("Weight w")})
        grid_->addWidget(makePlainLabel(heading, TextRole::Muted), 0, column++);
    grid_->setColumnStretch(0, 1);
    add_->setAutoDefault(false);
    add_->setToolTip(tr("With two or more views, such as text and images, the fit is joint (JNNSE). "
                        "Open their vectors first."));
    connect(add_, &QPushButton::clicked, this, &FitViewsEditor::addUnusedView);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(grid_);
    layout->addWidget(add_, 0, Qt::AlignLeft);
    for (std::size_t v = 0; v < request.inputs.size(); ++v)
        addRow(request.inputs[v], request.settings.views.at(v));
}

void FitViewsEditor::addRow(ItemId input, const ViewSettings& view) {
    const Row row{makeItemChoice(workspace_, &Item::hasVectors, input),
                  new NormalizationBox(view.normalization, tr("Automatic: word or columns")),
                  new NumberBox(tr("Weight"), view.weight), new QToolButton};
    row.vectors->setAccessibleName(tr("Vectors"));
    row.normalization->setAccessibleName(tr("Normalisation"));
    row.normalization->setToolTip(tr("Automatic is word, or columns if the mean vector holds over 20% of the sum of "
                                     "squares, as in the output of language models. The model records which."));
    row.remove->setText("✕");
    row.remove->setAccessibleName(tr("Remove this view"));
    row.remove->setToolTip(row.remove->accessibleName());

    const int line = grid_->rowCount();
    int column = 0;
    QWidget* previous = rows_.empty() ? nullptr : rows_.back().remove;
    for (QWidget* field : std::initializer_list<QWidget*>{row.vectors, row.normalization, row.weight, row.remove}) {
        grid_->addWidget(field, line, column++);
        if (previous)
            setTabOrder(previous, field);
        previous = field;
    }
    setTabOrder(previous, add_);
    connect(row.vectors, &QComboBox::currentIndexChanged, this, &FitViewsEditor::rowsChanged);
    connect(row.normalization, &QComboBox::currentIndexChanged, this, &FitViewsEditor::changed);
    connect(row.remove, &QToolButton::clicked, this, [this, button = row.remove] {
        removeRow(std::size_t(std::ranges::find(rows_, button, &Row::remove) - rows_.begin()));
    });
    rows_.push_back(row);
    rowsChanged();
}

void FitViewsEditor::removeRow(std::size_t index) {
    const Row row = rows_.at(index);
    rows_.erase(rows_.begin() + std::ptrdiff_t(index));
    for (QWidget* field : std::initializer_list<QWidget*>{row.vectors, row.normalization, row.weight, row.remove}) {
        field->hide();
        field->deleteLater();
    }
    rowsChanged();
}

void FitViewsEditor::rowsChanged() {
    for (const Row& row : rows_)
        row.remove->setEnabled(rows_.size() > 1);
    add_->setEnabled(findUnusedVectors() != 0);
    emit changed();
}

ItemId FitViewsEditor::findUnusedVectors() const {
    for (const auto& entry : workspace_.getCatalogue()) {
        const auto isIt = [&](const Row& row) { return row.vectors->currentData().toLongLong() == entry.first; };
        if (entry.second.hasVectors() && !entry.second.isModel() && std::ranges::none_of(rows_, isIt))
            return entry.first;
    }
    return 0;
}

void FitViewsEditor::addUnusedView() {
    if (const ItemId input = findUnusedVectors(); input != 0)
        addRow(input, {});
}

void FitViewsEditor::keepFirstView() {
    while (rows_.size() > 1)
        removeRow(rows_.size() - 1);
}

void FitViewsEditor::setNormalization(std::optional<Normalization> kind) {
    for (const Row& row : rows_)
        row.normalization->setValue(kind);
}

bool FitViewsEditor::allHave(std::optional<Normalization> kind) const {
    return std::ranges::all_of(rows_, [kind](const Row& row) { return row.normalization->getValue() == kind; });
}

void FitViewsEditor::fill(FitRequest& request) const {
    for (const Row& row : rows_) {
        const ItemId input = row.vectors->currentData().toLongLong();
        if (std::ranges::count(request.inputs, input) > 0)
            throw Error(tr("“%1” is in two views; remove one").arg(row.vectors->currentText()).toStdString());
        request.inputs.push_back(input);
        request.settings.views.push_back({row.normalization->getValue(), row.weight->getValue()});
    }
}

} // namespace sparselens
