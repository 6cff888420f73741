#include "core/base/text.h"
#include "core/io/members.h"
#include "core/io/tables/number.h"
#include "ui/features/checks/check_dialogs.h"
#include "ui/shell/datasets/data_chooser.h"
#include "ui/shell/datasets/data_dialog.h"
#include "ui/shell/dialogs/item_choices.h"
#include "ui/widgets/forms.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/normalization_box.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace sparselens {
namespace {

/// Commas also separate values, unless semicolons or bare spaces do: then they may be decimal commas.
std::vector<double> parseNumbers(const QLineEdit& field) {
    const QString text = field.text().simplified();
    const bool hasDecimalCommas = !text.contains('.') && text.contains(QRegularExpression(R"(;|\d \d|(^| )0,\d)"));
    std::vector<double> numbers;
    for (const QString& piece :
         text.split(QRegularExpression(hasDecimalCommas ? ",? |;" : "[ ;,]"), Qt::SkipEmptyParts)) {
        const std::optional<double> number = parseNumber(piece.toStdString(), hasDecimalCommas ? ',' : '.');
        if (!number || !std::isfinite(*number))
            throw Error(field.accessibleName().toStdString(), quote(piece.toStdString()) + " is not a number");
        numbers.push_back(*number);
    }
    return numbers;
}

std::vector<std::size_t> parseCounts(const QLineEdit& field) {
    std::vector<std::size_t> counts;
    for (const double number : parseNumbers(field)) {
        if (number != std::floor(number) || number < 1 || number > maxFitDimensions)
            throw Error(field.accessibleName().toStdString(),
                        "each must be a whole number from 1 to " + std::to_string(maxFitDimensions));
        counts.push_back(std::size_t(number));
    }
    return counts;
}

std::vector<TestData> listSweepData(const SweepSettings& settings) {
    std::vector<TestData> data;
    for (const Step& evaluation : settings.evaluations)
        data.push_back(getTestData(evaluation).value());
    return data;
}

class SweepDialog final : public DataDialog {
public:
    SweepDialog(Workbench& workbench, const std::vector<ItemId>& views, const SweepSettings& settings)
        : DataDialog(workbench, tr("Sweep"), tr("Sweep"), listSweepData(settings), false),
          views_(new ItemCheckList(
              workspace_, tr("Vectors"), [](const Item& item) { return item.hasVectors() && !item.isModel(); }, views,
              12)) {
        auto* form = new QFormLayout;
        form->setHorizontalSpacing(10);
        lambdas_->setMinimumWidth(14 * fontMetrics().height());
        const auto addList = [&](const QString& name, QLineEdit* field, const auto& values) {
            QStringList texts;
            for (const auto value : values)
                texts.append(QString::number(double(value), 'g', 12));
            field->setText(texts.join(", "));
            addNamedRow(*form, name, field);
        };
        addList(tr("Active dimensions K"), activeCounts_, settings.activeCounts);
        addList(tr("Lambdas"), lambdas_, settings.lambdas);
        // A sweep varies one of the two.
        activeCounts_->setPlaceholderText(tr("Instead of lambdas"));
        lambdas_->setPlaceholderText(tr("Instead of K"));
        connect(activeCounts_, &QLineEdit::textEdited, lambdas_, &QLineEdit::clear);
        connect(lambdas_, &QLineEdit::textEdited, activeCounts_, &QLineEdit::clear);
        addList(tr("Dimensions"), dimensions_, settings.dimensions);
        seeds_->setRange(1, maxSweepPoints);
        seeds_->setValue(int(settings.seeds));
        addNamedRow(*form, tr("Seeds"), seeds_);
        normalization_ = addNamedRow(
            *form, tr("Normalise"),
            new NormalizationBox(settings.views.empty() ? std::nullopt : settings.views.front().normalization,
                                 tr("Automatic: word or columns")));
        lexicon_->addItems({tr("Those in every view"), tr("Those in any view")});
        lexicon_->setCurrentIndex(int(settings.lexicon));
        addNamedRow(*form, tr("Words"), lexicon_);

        auto* grid = new QGridLayout;
        grid->setHorizontalSpacing(18);
        grid->addWidget(makePlainLabel(tr("Vectors, several for a joint model"), TextRole::Heading), 0, 0);
        grid->addWidget(views_, 1, 0);
        grid->addLayout(form, 2, 0);
        grid->addWidget(makePlainLabel(tr("Also score each model on"), TextRole::Heading), 0, 1);
        grid->addWidget(data_, 1, 1, 2, 1);
        getBody().addLayout(grid);
        getBody().addWidget(
            makePlainLabel(tr("Every combination is fitted, in one job. With two seeds or more, it also "
                              "measures how reproducible the dimensions are."),
                           TextRole::Muted));
    }

private:
    void submit() override {
        const std::vector<ItemId> inputs = views_->getCheckedItems();
        if (inputs.empty())
            throw Error("tick the vectors to fit");
        SweepSettings settings{parseNumbers(*lambdas_), parseCounts(*dimensions_), std::size_t(seeds_->value()),
                               JointLexicon(lexicon_->currentIndex())};
        settings.activeCounts = parseCounts(*activeCounts_);
        settings.views.assign(inputs.size(), {normalization_->getValue()});
        // This also rejects an invalid grid while the dialog is open.
        const SweepSettings grid = parseSweepSettings(makeSweepStep(settings).settings);
        const auto make = [settings, checked = data_->getCheckedItems()] {
            SweepSettings whole = settings;
            for (const TestData& each : checked)
                whole.evaluations.push_back(makeSweptEvaluation(getEvaluationDescriptor(each.kind), {each.reading}));
            return makeSweepStep(whole);
        };
        workspace_.submitLater(
            "Sweep of " + formatCount(grid.listCodingRules().size() * grid.dimensions.size() * grid.seeds, "fit"), make,
            inputs);
    }

    ItemCheckList* views_;
    QLineEdit* activeCounts_ = new QLineEdit;
    QLineEdit* lambdas_ = new QLineEdit;
    QLineEdit* dimensions_ = new QLineEdit;
    QSpinBox* seeds_ = new QSpinBox;
    NormalizationBox* normalization_ = nullptr;
    QComboBox* lexicon_ = new QComboBox;
};

} // namespace

QDialog* makeSweepDialog(Workbench& workbench, const std::vector<ItemId>& views, const SweepSettings& settings) {
    return new SweepDialog(workbench, views, settings);
}

} // namespace sparselens
