#include "ui/features/evaluation/result_page.h"

#include "core/steps/common/norms_data.h"
#include "ui/shell/workspace/swept_models.h"
#include "ui/widgets/splitter.h"

#include <QBoxLayout>
#include <QComboBox>

namespace sparselens {

ResultPage::ResultPage(Workspace& workspace, EvaluationPtr evaluation)
    : workspace_(workspace), evaluation_(std::move(evaluation)), controls_(new QHBoxLayout) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->addLayout(controls_);
    controls_->addStretch();
}

void ResultPage::addControl(QWidget* control) {
    controls_->insertWidget(controls_->count() - 1, control);
}

QComboBox* ResultPage::addChoice(const QString& name, const QStringList& entries,
                                 const std::function<void()>& changed) {
    auto* choice = new QComboBox;
    choice->setAccessibleName(name);
    choice->setToolTip(name);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice->setMinimumContentsLength(18);
    choice->addItems(entries);
    connect(choice, &QComboBox::currentIndexChanged, this, changed);
    addControl(choice);
    return choice;
}

QComboBox* ResultPage::addModelChoice(const std::function<void()>& changed) {
    QStringList names;
    for (const std::string& name : getReport<ModelsReport>().models)
        names.append(toQString(name));
    return addChoice(tr("Model"), names, changed);
}

QComboBox* ResultPage::addClassChoice(const std::function<void()>& changed) {
    QStringList names{tr("All classes")};
    for (const auto& entry : getReport<CoveredNormsReport>().propertiesByClass)
        names.append(toQString(entry.first));
    QComboBox* choice = addChoice(tr("Class"), names, changed);
    choice->setHidden(names.size() == 1);
    return choice;
}

void ResultPage::setParts(std::initializer_list<std::pair<QWidget*, int>> parts, Qt::Orientation orientation) {
    static_cast<QBoxLayout*>(layout())->addWidget(makeSplitter(orientation, parts), 1);
}

void ResultPage::addRow(QWidget* part) {
    layout()->addWidget(part);
}

void ResultPage::follow(const Link& link) {
    if (link.opensModel)
        return openSweptModel(workspace_, evaluation_->id, link.model);
    const ItemId model = link.dimension ? evaluation_->inputs.at(link.model) : 0;
    Selection& selection = workspace_.getSelection();
    if (model != 0)
        selection.setItem(model);
    selection.follow(link, model);
}

std::string getSelectedClass(const QComboBox& choice) {
    return choice.currentIndex() > 0 ? choice.currentText().toStdString() : std::string();
}

} // namespace sparselens
