#include "ui/features/evaluation/evaluate_dialog.h"

#include "core/eval/best_dimension.h"
#include "core/eval/brain.h"
#include "core/eval/similarity.h"
#include "core/factor/options.h"
#include "ui/shell/datasets/data_chooser.h"
#include "ui/shell/dialogs/item_choices.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/forms.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/normalization_box.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

namespace sparselens {
namespace {

std::optional<std::size_t> getDrawCount(const QSpinBox& box) {
    return box.value() == box.minimum() ? std::nullopt : std::optional<std::size_t>(box.value());
}

} // namespace

EvaluateDialog::EvaluateDialog(Workbench& workbench, const EvaluationPlan& plan)
    : DataDialog(workbench, tr("Evaluate"), tr("Evaluate"), plan.data, plan.data.empty()),
      models_(new ItemCheckList(workspace_, tr("Models"), &Item::hasVectors, plan.models, 12)),
      predicts_(new QCheckBox(tr("&Predict each property"))), dimensionTest_(new QComboBox),
      normalization_(new NormalizationBox(plan.normalization, tr("Default of each test"))) {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(18);
    grid->addWidget(makePlainLabel(tr("Models"), TextRole::Heading), 0, 0);
    grid->addWidget(models_, 1, 0);
    grid->addLayout(makeForm(plan), 2, 0);
    grid->addWidget(makePlainLabel(tr("Data"), TextRole::Heading), 0, 1);
    grid->addWidget(data_, 1, 1, 2, 1);
    getBody().addLayout(grid);
    getBody().addWidget(
        makePlainLabel(tr("The models are compared on the items that all of them cover."), TextRole::Muted));
}

QFormLayout* EvaluateDialog::makeForm(const EvaluationPlan& plan) {
    auto* form = new QFormLayout;
    form->setHorizontalSpacing(10);
    const auto addCount = [&](const QString& name, int lowerBound, int maximum, std::optional<std::size_t> value) {
        auto* box = new QSpinBox;
        box->setRange(lowerBound, maximum);
        box->setValue(int(value.value_or(lowerBound)));
        return addNamedRow(*form, name, box);
    };
    const auto addDraws = [&](const QString& name, std::optional<std::size_t> value, const QString& defaultText) {
        QSpinBox* box = addCount(name, 1, maxDrawCount, value);
        box->setSpecialValueText(defaultText);
        return box;
    };
    predicts_->setChecked(plan.predictsProperties);
    form->addRow(tr("With norms"), predicts_);
    dimensionTest_->addItems({tr("Leave it out"), tr("Refit each dense model"), tr("Refit the dense models jointly"),
                              tr("Compare the models as they are")});
    dimensionTest_->setToolTip(
        escapeToolTip(tr("A refit is Derby et al.'s test: a sparse model of the norms' concepts, "
                         "as sparse as the norms, against the dense vectors and their SVD.")));
    addNamedRow(*form, tr("Best dimension"), dimensionTest_);
    refitDimensions_ = addCount(tr("Refit's dimensions"), 1, int(maxFitDimensions), plan.refitDimensions);
    const auto enableRefit = [this] {
        const auto test = DimensionTest(dimensionTest_->currentIndex());
        refitDimensions_->setEnabled(test == DimensionTest::RefitEach || test == DimensionTest::RefitJointly);
    };
    connect(dimensionTest_, &QComboBox::currentIndexChanged, this, enableRefit);
    dimensionTest_->setCurrentIndex(int(plan.dimensionTest));
    enableRefit();

    addNamedRow(*form, tr("Normalise dense"), normalization_);
    resamples_ = addDraws(tr("Resamples"), plan.resamples,
                          tr("%L1 (up to %L2 for RDMs)").arg(SimilarityOptions().resamples).arg(defaultBrainResamples));
    permutations_ = addDraws(tr("Permutations"), plan.permutations, tr("Up to %L1").arg(defaultBrainPermutations));
    shuffles_ = addDraws(tr("Shuffles"), plan.shuffles, tr("%L1").arg(BestDimensionOptions().shuffles));
    seed_ = addCount(tr("Seed"), 0, std::numeric_limits<int>::max(), plan.seed);
    return form;
}

void EvaluateDialog::submit() {
    const EvaluationPlan plan{.models = models_->getCheckedItems(),
                              .data = data_->getCheckedItems(),
                              .predictsProperties = predicts_->isChecked(),
                              .dimensionTest = DimensionTest(dimensionTest_->currentIndex()),
                              .refitDimensions = std::size_t(refitDimensions_->value()),
                              .normalization = normalization_->getValue(),
                              .seed = std::uint64_t(seed_->value()),
                              .resamples = getDrawCount(*resamples_),
                              .permutations = getDrawCount(*permutations_),
                              .shuffles = getDrawCount(*shuffles_)};
    submitPlan(plan);
}

} // namespace sparselens
