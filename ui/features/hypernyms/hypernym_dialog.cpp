#include "ui/features/hypernyms/hypernym_dialog.h"

#include "ui/shell/datasets/example_files.h"
#include "ui/shell/dialogs/item_choices.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/forms.h"
#include "ui/widgets/number_box.h"
#include "ui/widgets/path_edit.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QGroupBox>
#include <QSpinBox>

namespace sparselens {

std::string makeHypernymsName(const StepDescriptor& kind, const HypernymSettings& settings) {
    const std::string file = settings.train.filename().string();
    const std::string task = toQString(file.substr(0, file.find('.'))).toStdString();
    if (&kind == &ablationKind)
        return "Ablation, " + task;
    return (settings.method == HypernymMethod::SparsePairs ? "Sparse pairs, " : "Ranker, ") + task;
}

HypernymDialog::HypernymDialog(QWidget* parent, Workspace& workspace, const StepDescriptor& kind,
                               const std::vector<ItemId>& inputs, HypernymSettings settings)
    : StepDialog(parent, &kind == &ablationKind ? tr("Ablate the Poster's System") : tr("Learn Hypernyms"),
                 tr("Train")),
      workspace_(workspace), kind_(kind), settings_(std::move(settings)),
      vectors_(makeItemChoice(workspace, &Item::hasVectors, inputs.front())), source_(new QComboBox),
      method_(new QComboBox), rule_(new QComboBox), dimensions_(new QSpinBox),
      lambda_(new NumberBox(tr("Lambda"), settings_.lambda.value_or(defaultPairLambda))),
      tree_(new QLineEdit(toQString(settings_.tree))), negatives_(new QSpinBox) {
    const bool isExample = settings_.train.empty() || settings_.train.filename() == exampleHypernyms;
    if (isExample)
        settings_.train.clear();
    source_->addItems({tr("Built in: English nouns, derived from WordNet"), tr("Your files, or SemEval-2018's")});
    source_->setCurrentIndex(isExample ? 0 : 1);
    method_->addItems({tr("Default ranker: the most accurate"), tr("Sparse pairs (Berend et al.): explains itself")});
    method_->setCurrentIndex(&kind == &ablationKind ? int(HypernymMethod::SparsePairs) : int(settings_.method));
    method_->setEnabled(&kind != &ablationKind);
    rule_->addItems({tr("2018, as in the published tables"), tr("2019")});
    rule_->setCurrentIndex(int(settings_.rule));

    auto* form = new QFormLayout;
    addNamedRow(*form, tr("&Vectors"), vectors_);
    addNamedRow(*form, tr("Learn &from"), source_);
    addNamedRow(*form, tr("&Method"), method_);
    addNamedRow(*form, tr("Scoring &rule"), rule_);
    files_ = makeFiles();
    pairsSettings_ = makePairsSettings(inputs.size() > 1 ? inputs[1] : 0);
    getBody().addLayout(form);
    getBody().addWidget(files_);
    getBody().addWidget(pairsSettings_);
    for (QComboBox* choice : {source_, method_, codes_})
        connect(choice, &QComboBox::currentIndexChanged, this, &HypernymDialog::showState);
    showState();
}

QLineEdit* HypernymDialog::addFile(QFormLayout& form, const QString& name, const QString& hint,
                                   std::filesystem::path& target) {
    PathEdit* line = addNamedRow(form, name, new PathEdit(target));
    connect(line, &QLineEdit::textChanged, this, [line, &target] { target = line->getPath(); });
    line->setPlaceholderText(hint);
    return line;
}

QWidget* HypernymDialog::makeFiles() {
    auto* group = new QGroupBox(tr("Files"));
    auto* form = new QFormLayout(group);
    QLineEdit* train =
        addFile(*form, tr("Training"), tr("Pairs of a term and its hypernym, or queries"), settings_.train);
    taskFiles_ = {addFile(*form, tr("Training gold"), tr("None: the training file has pairs"), settings_.trainGold),
                  addFile(*form, tr("Test queries"), tr("None: hold out a fifth of the training"), settings_.queries),
                  addFile(*form, tr("Test gold"), tr("None"), settings_.gold),
                  addFile(*form, tr("Vocabulary"), tr("None: any term can be an answer"), settings_.vocabulary)};
    connect(train, &QLineEdit::textChanged, this, &HypernymDialog::findTaskFiles);
    return group;
}

/// SemEval's directories have a fixed layout, so its training queries determine the paths of the other four files.
void HypernymDialog::findTaskFiles() {
    const QString suffix = ".training.data.txt";
    const QString name = toDisplayPath(settings_.train.filename());
    if (!name.endsWith(suffix))
        return;
    const QString root = toDisplayPath(settings_.train.parent_path().parent_path().parent_path());
    const QStringList patterns{"%1/training/gold/%2.training.gold.txt", "%1/test/data/%2.test.data.txt",
                               "%1/test/gold/%2.test.gold.txt", "%1/vocabulary/%2.vocabulary.txt"};
    for (std::size_t i = 0; i < taskFiles_.size(); ++i) {
        const QString path = patterns[qsizetype(i)].arg(root, name.chopped(suffix.size()));
        for (const QString& candidate : {path + ".gz", path}) {
            if (QFile::exists(candidate))
                taskFiles_[i]->setText(candidate);
        }
    }
}

QWidget* HypernymDialog::makePairsSettings(ItemId codes) {
    codes_ = makeOptionalItemChoice(workspace_, &Item::isSparse, codes, tr("Fit them on the way"));
    dimensions_->setRange(1, int(maxPairAttributes));
    dimensions_->setValue(int(settings_.dimensions.value_or(defaultPairDimensions)));
    tree_->setPlaceholderText(tr("None, or like 4,2"));
    negatives_->setRange(0, 100'000);
    negatives_->setSingleStep(50);
    negatives_->setSpecialValueText(tr("All"));
    negatives_->setValue(int(settings_.negatives.value_or(0)));

    auto* numbers = new QFormLayout;
    addNamedRow(*numbers, tr("&Dimensions"), dimensions_);
    numbers->addRow(tr("&Lambda λ"), lambda_);
    addNamedRow(*numbers, tr("Tr&ee"), tree_);
    addNamedRow(*numbers, tr("&Negatives"), negatives_);
    auto* switches = new QVBoxLayout;
    const auto addSwitch = [&](const QString& text, std::optional<bool>& target) {
        auto* box = new QCheckBox(text);
        box->setChecked(target.value_or(true));
        connect(box, &QCheckBox::toggled, this,
                [&target](bool on) { target = on ? std::nullopt : std::optional(false); });
        switches->addWidget(box);
    };
    if (&kind_ != &ablationKind) {
        addSwitch(tr("Attribute pairs"), settings_.pairs);
        addSwitch(tr("Lattice features"), settings_.lattice);
    }
    addSwitch(tr("Only training hypernyms are answers"), settings_.filter);
    addSwitch(tr("Unknown terms get the commonest"), settings_.backoff);
    addSwitch(tr("Re-rank by the corpus counts, if any"), settings_.rerank);
    QBoxLayout* sides = makeRowLayout({numbers, switches});
    sides->setSpacing(18);

    auto* group = new QGroupBox(tr("Sparse pairs"));
    auto* form = new QFormLayout(group);
    addNamedRow(*form, tr("&Codes"), codes_);
    form->addRow(sides);
    addFile(*form, tr("Counts"), tr("None, or terms with their counts in a corpus"), settings_.counts);
    return group;
}

void HypernymDialog::showState() {
    files_->setVisible(source_->currentIndex() == 1);
    pairsSettings_->setVisible(HypernymMethod(method_->currentIndex()) == HypernymMethod::SparsePairs);
    for (QWidget* field : std::initializer_list<QWidget*>{dimensions_, lambda_, tree_})
        field->setEnabled(codes_->currentIndex() == 0);
}

void HypernymDialog::submit() {
    std::vector<ItemId> inputs{vectors_->currentData().toLongLong()};
    const auto method = HypernymMethod(method_->currentIndex());
    HypernymSettings requested = settings_;
    if (method != HypernymMethod::SparsePairs)
        requested = {
            requested.train, requested.trainGold, requested.queries, requested.gold, requested.vocabulary, method, {},
            requested.seed};
    requested.method = method;
    requested.rule = ScoringRule(rule_->currentIndex());
    if (source_->currentIndex() == 0) {
        requested.train = unpackExample(exampleHypernyms);
        requested.trainGold = requested.queries = requested.gold = requested.vocabulary = std::filesystem::path();
    }
    if (method == HypernymMethod::SparsePairs) {
        const bool fitsCodes = codes_->currentIndex() == 0;
        requested.negatives = negatives_->value() > 0 ? std::optional(std::size_t(negatives_->value())) : std::nullopt;
        requested.dimensions = fitsCodes ? std::optional(std::size_t(dimensions_->value())) : std::nullopt;
        requested.lambda = fitsCodes ? std::optional(lambda_->getValue()) : std::nullopt;
        requested.tree = fitsCodes ? tree_->text().trimmed().toStdString() : "";
        if (!fitsCodes)
            inputs.push_back(codes_->currentData().toLongLong());
    }
    validate(requested, inputs.size());
    workspace_.submit(makeHypernymsName(kind_, requested), makeHypernymStep(kind_, requested), inputs);
}

} // namespace sparselens
