#include "ui/features/data/derive_dialogs.h"

#include "core/base/text.h"
#include "core/transform/combine.h"
#include "ui/shell/dialogs/item_choices.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QFormLayout>

namespace sparselens {
namespace {

QString formatSharingText(std::span<const SourceSpace> spaces) {
    const SharedWords shared = findSharedWords(spaces);
    QStringList lines{QObject::tr("%1 in common.").arg(toQString(formatCount(shared.words.size(), "word")))};
    for (std::size_t s = 0; s < spaces.size(); ++s) {
        const Lexicon& lost = shared.lost[s];
        lines << (lost.size() == 0 ? QObject::tr("%1 loses none.").arg(toQString(spaces[s].name))
                                   : QObject::tr("%1 loses %2, such as %3.")
                                         .arg(toQString(spaces[s].name), toQString(formatCount(lost.size(), "word")),
                                              toQString(lost.formatSample())));
    }
    return lines.join('\n');
}

} // namespace

DeriveDialog::DeriveDialog(QWidget* parent, Workspace& workspace, const QString& title, const QString& explanation)
    : StepDialog(parent, title, tr("Create")), workspace_(workspace), form_(new QFormLayout),
      query_(workspace.getJobs()) {
    getBody().addWidget(makePlainLabel(explanation));
    getBody().addLayout(form_);
}

QComboBox* DeriveDialog::addInput(const QString& name, ItemId selected) {
    return inputs_.emplace_back(add(name, makeItemChoice(workspace_, &Item::hasVectors, selected)));
}

std::vector<ItemId> DeriveDialog::inputs() const {
    std::vector<ItemId> ids(inputs_.size());
    std::ranges::transform(inputs_, ids.begin(), [](QComboBox* input) { return input->currentData().toLongLong(); });
    return ids;
}

QStringList DeriveDialog::inputNames() const {
    QStringList names;
    for (const QComboBox* input : inputs_)
        names << input->currentText();
    return names;
}

QComboBox* DeriveDialog::addColumnChoice(const QString& name, const QString& noneText, const std::string& selected) {
    QComboBox* columns = add(name, new QComboBox);
    const auto listColumns = [=, this] {
        columns->clear();
        columns->addItem(noneText, QString());
        query_.run([project = workspace_.getProject(), id = inputs().front()](
                       const TaskContext& task) { return project->getResult(id, task)->vectors->getRowInfo(); },
                   [=](const RowInfoPtr& rows) {
                       for (const MetadataColumn& column : rows->columns) {
                           if (column.getType() != ColumnType::Picture)
                               columns->addItem(toQString(column.getName()), toQString(column.getName()));
                       }
                       columns->setCurrentIndex(std::max(0, columns->findData(toQString(selected))));
                   });
    };
    connect(inputs_.front(), &QComboBox::currentIndexChanged, this, listColumns);
    listColumns();
    return columns;
}

void DeriveDialog::showLosses() {
    QLabel* losses = makePlainLabel({}, TextRole::Muted);
    losses->setAlignment(Qt::AlignTop);
    losses->setMinimumHeight(int(inputs_.size() + 2) * fontMetrics().height());
    getBody().addWidget(losses);
    const auto refresh = [this, losses] {
        const auto compare = [project = workspace_.getProject(), ids = inputs(),
                              names = inputNames()](const TaskContext& task) {
            std::vector<SourceSpace> spaces;
            for (std::size_t s = 0; s < ids.size(); ++s)
                spaces.push_back({project->getResult(ids[s], task)->vectors, names[qsizetype(s)].toStdString()});
            return formatSharingText(spaces);
        };
        const auto showText = [losses](const QString& text) { losses->setText(text); };
        query_.run(compare, showText, showText);
    };
    for (const QComboBox* input : inputs_)
        connect(input, &QComboBox::currentIndexChanged, this, refresh);
    refresh();
}

void DeriveDialog::submit() {
    const auto [name, step] = result();
    workspace_.submit(name.toStdString(), step, inputs());
}

} // namespace sparselens
