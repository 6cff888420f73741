#include "ui/features/fit/fit_dialog.h"

#include "ui/features/fit/fit_views_editor.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/number_box.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QRadioButton>
#include <QSpinBox>
#include <QStandardItemModel>

namespace sparselens {
namespace {

QString formatEquationMarkup(bool joint, bool limitsActive) {
    const QString v = joint ? "<sub><i>v</i></sub>" : "";
    return QString(
               "<p style='font-family:serif; font-size:x-large'>minimise&nbsp; %1½ %2‖<i>X</i>%3 − <i>A D</i>%3‖²%4</p>"
               "<p>with codes <i>A</i> ≥ 0 (words × <i>p</i>), %5and no row of %6<i>D</i>%3 longer than 1</p>")
        .arg(joint ? "∑" + v + " " : "", "<i>w</i>" + v + " ", v,
             limitsActive ? "" : " + <i>λ</i> ∑ <i>A<sub>ij</sub></i>",
             limitsActive ? "at most <i>K</i> non-zeros in each, " : "", joint ? "any " : "");
}

QLayout* withHint(QWidget* field, const QString& hint) {
    auto* row = new QHBoxLayout;
    QLabel* label = makePlainLabel(hint, TextRole::Muted);
    label->setWordWrap(false);
    row->setSpacing(10);
    row->addWidget(field);
    row->addWidget(label, 1);
    return row;
}

QLabel* makeCaption(QWidget* field, const QString& text) {
    auto* label = new QLabel(text);
    label->setBuddy(field);
    return label;
}

} // namespace

FitDialog::FitDialog(QWidget* parent, Workspace& workspace, const FitRequest& request)
    : StepDialog(parent, tr("Fit a Sparse Model"), tr("Fit")), workspace_(workspace), start_(request.settings.options),
      preset_(new QComboBox), views_(new FitViewsEditor(workspace, request)), equation_(new QLabel),
      dimensions_(new QSpinBox), byActive_(new QRadioButton(tr("&Active dimensions K"))), active_(new QSpinBox),
      byLambda_(new QRadioButton(tr("&Lambda λ"))), lambda_(new NumberBox(tr("Lambda"), start_.lambda)),
      bySparsity_(new QRadioButton(tr("Target &sparsity"))),
      sparsity_(new NumberBox(tr("Target sparsity"), start_.sparsity.value_or(0.95))), lexicon_(new QComboBox),
      tree_(new QLineEdit(toQString(formatBranching(start_.tree)))), seed_(new QLineEdit(QString::number(start_.seed))),
      tolerance_(new NumberBox(tr("Tolerance"), start_.tolerance)), name_(new QLineEdit), form_(new QFormLayout) {
    for (const FitPreset& preset : fitPresets)
        preset_->addItem(preset.title);
    if (views_->count() == 1 && views_->findUnusedVectors() == 0) {
        QStandardItem* joint =
            static_cast<QStandardItemModel*>(preset_->model())->item(int(&getDefaultPreset(true) - fitPresets.data()));
        joint->setText(tr("%1 (open a second view first)").arg(joint->text()));
        joint->setEnabled(false);
    }
    preset_->setPlaceholderText(tr("Your own settings"));
    preset_->setAccessibleName(tr("Preset"));
    dimensions_->setRange(1, int(maxFitDimensions));
    dimensions_->setValue(int(start_.dimensions));
    dimensions_->setAccessibleName(tr("Dimensions"));
    lexicon_->addItems({tr("Shared: the words that every view has"), tr("Union: the words that any view has")});
    lexicon_->setCurrentIndex(int(start_.lexicon));
    active_->setRange(1, int(maxFitDimensions));
    active_->setValue(int(start_.active.value_or(defaultActiveCount)));
    active_->setAccessibleName(tr("Active dimensions"));
    (start_.active ? byActive_ : start_.sparsity ? bySparsity_ : byLambda_)->setChecked(true);
    wasJoint_ = views_->count() > 1;
    layOut();

    connect(preset_, &QComboBox::activated, this, &FitDialog::applyPreset);
    connect(views_, &FitViewsEditor::changed, this, &FitDialog::showState);
    connect(dimensions_, &QSpinBox::valueChanged, this, &FitDialog::showState);
    connect(active_, &QSpinBox::valueChanged, this, &FitDialog::showState);
    for (QRadioButton* rule : {byActive_, byLambda_, bySparsity_})
        connect(rule, &QRadioButton::toggled, this, &FitDialog::showState);
    // Editing a rule's value selects the rule.
    connect(active_, &QSpinBox::valueChanged, byActive_, &QRadioButton::click);
    connect(lambda_, &QLineEdit::textEdited, byLambda_, &QRadioButton::click);
    connect(sparsity_, &QLineEdit::textEdited, bySparsity_, &QRadioButton::click);
    connect(tree_, &QLineEdit::textEdited, this, [this] {
        if (byActive_->isChecked())
            byLambda_->click(); // Trees need a penalty.
    });
    for (QLineEdit* field : std::initializer_list<QLineEdit*>{lambda_, sparsity_, tree_, seed_})
        connect(field, &QLineEdit::textChanged, this, &FitDialog::showState);
    showState();
    preset_->setFocus();
}

void FitDialog::layOut() {
    equation_->setTextFormat(Qt::RichText);
    equation_->setAlignment(Qt::AlignCenter);
    equation_->setFrameShape(QFrame::StyledPanel);
    equation_->setBackgroundRole(QPalette::Base);
    equation_->setAutoFillBackground(true);
    equation_->setMargin(10);
    dimensions_->setFixedWidth(lambda_->minimumWidth());
    active_->setFixedWidth(lambda_->minimumWidth());
    tree_->setFixedWidth(lambda_->minimumWidth());
    tree_->setPlaceholderText(tr("None"));
    tree_->setAccessibleName(tr("Tree"));
    seed_->setAccessibleName(tr("Seed"));
    seed_->setFixedWidth(lambda_->minimumWidth());

    form_->setHorizontalSpacing(14);
    form_->setVerticalSpacing(7);
    form_->addRow(tr("&Preset"), preset_);
    form_->addRow(tr("Views X"), views_);
    form_->addRow(tr("&Words"), lexicon_);
    form_->addRow(makeCaption(dimensions_, tr("&Dimensions p")),
                  withHint(dimensions_, tr("May be fewer or more than the vectors have")));
    form_->addRow(byActive_, withHint(active_, tr("The maximum in each row, without shrinkage")));
    form_->addRow(byLambda_, withHint(lambda_, tr("A larger one gives each word fewer dimensions")));
    form_->addRow(bySparsity_, withHint(sparsity_, tr("The share of zeros; λ is then found for you")));
    form_->addRow(makeCaption(tree_, tr("T&ree")),
                  withHint(tree_, tr("4,2 gives each root four children, and each of those two")));
    form_->addRow(makeCaption(seed_, tr("S&eed")), withHint(seed_, tr("The same seed gives the same model")));
    form_->addRow(makeCaption(tolerance_, tr("&Tolerance")),
                  withHint(tolerance_, tr("0.001 is faster, with less reproducible dimensions")));
    form_->addRow(tr("&Name"), name_);

    getBody().addWidget(equation_);
    lambdaNote_ = makePlainLabel(tr("λ means what it does in SPAMS and scikit-learn. Derby et al. print the equation "
                                    "without the ½, so read literally their λ is twice this one."),
                                 TextRole::Muted);
    getBody().addLayout(form_);
    getBody().addWidget(lambdaNote_);
}

void FitDialog::applyPreset(int index) {
    const FitPreset& preset = fitPresets.at(std::size_t(index));
    if (!preset.joint)
        views_->keepFirstView();
    else if (views_->count() == 1)
        views_->addUnusedView();
    views_->setNormalization(preset.normalization);
    dimensions_->setValue(int(preset.dimensions));
    lambda_->setValue(preset.lambda);
    byLambda_->setChecked(true);
    showState();
}

void FitDialog::showState() {
    const bool joint = views_->count() > 1;
    // If lambda is still Derby et al.'s value, it switches to their value for the other model type.
    if (std::exchange(wasJoint_, joint) != joint && lambda_->getNumber() == getDefaultPreset(!joint).lambda)
        lambda_->setValue(getDefaultPreset(joint).lambda);
    equation_->setText(formatEquationMarkup(joint, byActive_->isChecked()));
    form_->setRowVisible(lexicon_, joint);
    lambdaNote_->setEnabled(!byActive_->isChecked());

    const auto* preset = std::ranges::find_if(fitPresets, [&](const FitPreset& candidate) {
        return candidate.joint == joint && int(candidate.dimensions) == dimensions_->value() &&
               byLambda_->isChecked() && candidate.lambda == lambda_->getNumber() &&
               views_->allHave(candidate.normalization);
    });
    preset_->setCurrentIndex(preset == fitPresets.end() ? -1 : int(preset - fitPresets.begin()));
    try {
        name_->setPlaceholderText(toQString(getName(request())));
    } catch (const Error&) {
        name_->setPlaceholderText({});
    }
}

FitRequest FitDialog::request() const {
    FitRequest request{{}, {start_, {}}};
    views_->fill(request);
    FitOptions& options = request.settings.options;
    options.dimensions = std::size_t(dimensions_->value());
    options.sparsity.reset();
    options.active.reset();
    if (byActive_->isChecked())
        options.active = std::size_t(std::min(active_->value(), dimensions_->value()));
    else if (byLambda_->isChecked())
        options.lambda = lambda_->getValue();
    else
        options.sparsity = sparsity_->getValue();
    options.lexicon = request.inputs.size() > 1 ? JointLexicon(lexicon_->currentIndex()) : JointLexicon::Shared;
    options.tolerance = tolerance_->getValue();
    options.tree =
        tree_->text().trimmed().isEmpty() ? Branching() : parseBranching(tree_->text().trimmed().toStdString());
    bool isSeed = false;
    options.seed = seed_->text().toULongLong(&isSeed);
    if (!isSeed)
        throw Error(tr("the seed must be a whole number from 0 up").toStdString());
    return request;
}

void FitDialog::submit() {
    const FitRequest requested = request();
    std::vector<FitView> views;
    views.reserve(requested.inputs.size());
    for (const ViewSettings& view : requested.settings.views)
        views.push_back({nullptr, tr("view %1").arg(views.size() + 1).toStdString(), view.normalization, view.weight});
    validate(views, requested.settings.options);
    const std::string name = name_->text().simplified().toStdString();
    workspace_.submit(name.empty() ? getName(requested) : name, makeFitStep(requested.settings), requested.inputs);
}

} // namespace sparselens
