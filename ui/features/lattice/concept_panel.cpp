#include "ui/features/lattice/concept_panel.h"

#include "core/base/text.h"
#include "ui/plot/figure_style.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QPushButton>
#include <QTreeWidget>

namespace sparselens {
namespace {

constexpr std::size_t maxListedNames = 500;
constexpr int wordRole = Qt::UserRole;
constexpr int dimensionRole = Qt::UserRole + 1;

} // namespace

struct ConceptPanel::Listed {
    QString title;
    std::size_t colour = 0; ///< Of its ring in the diagram.
    IndexSet intent;
    IndexSet extent = {};
};

ConceptPanel::ConceptPanel(LatticeSession& session)
    : session_(session), query_(session.getWorkspace().getJobs()), hint_(makePlainLabel({}, TextRole::Muted)),
      tree_(new QTreeWidget), walkButtons_(new QWidget) {
    tree_->setAccessibleName(tr("Extent and intent"));
    tree_->setHeaderHidden(true);
    tree_->setIndentation(12);
    tree_->setUniformRowHeights(true);
    auto* buttons = new QHBoxLayout(walkButtons_);
    buttons->setContentsMargins({});
    for (const Direction direction : {Direction::Up, Direction::Down}) {
        auto* button = new QPushButton(direction == Direction::Up ? tr("Open Above") : tr("Open Below"));
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this,
                [=, this] { session_.navigateFrom(session_.getSelectedConcepts().back(), direction); });
    }
    makeColumnLayout({walkButtons_, {tree_, 1}, hint_}, this, Margins::None);
    connect(tree_, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        Selection& selection = session_.getWorkspace().getSelection();
        if (const QVariant word = item->data(0, wordRole); word.isValid())
            selection.follow({.word = word.toByteArray().toStdString()});
        else if (const QVariant dimension = item->data(0, dimensionRole); dimension.isValid())
            selection.follow({.dimension = dimension.toULongLong()}, session_.getSource()->id);
    });
    connect(&session, &LatticeSession::choiceChanged, this, &ConceptPanel::ask);
    ask();
}

void ConceptPanel::ask() {
    query_.cancel();
    tree_->clear();
    const ScenePtr scene = session_.getScene();
    const std::vector<std::uint32_t> selected = session_.getSelectedConcepts();
    walkButtons_->setVisible(scene && scene->isWalk);
    walkButtons_->setEnabled(!selected.empty());
    hint_->setText(selected.empty()       ? tr("Click a concept to see its extent and intent.")
                   : selected.size() == 1 ? tr("Shift-click another for their join and meet.")
                                          : QString());
    hint_->setVisible(selected.size() < 2);
    if (selected.empty())
        return;
    query_.run(
        [=](const TaskContext&) {
            const Derivation& derivation = scene->prepared->derivation;
            const IndexSpan first = scene->getLattice().intents[selected.front()];
            const IndexSpan last = scene->getLattice().intents[selected.back()];
            std::vector<Listed> concepts{{tr("Concept"), 1, {first.begin(), first.end()}}};
            if (selected.size() == 2)
                concepts = {{tr("Join: the lowest concept above both"), 3, computeJoin(first, last)},
                            {tr("Meet: the highest concept below both"), 2, computeMeet(derivation, first, last)}};
            else if (!scene->analysis.stability.empty())
                concepts[0].title += tr(", stability %1").arg(scene->analysis.stability[selected[0]], 0, 'f', 2);
            for (Listed& each : concepts)
                each.extent = derivation.computeExtent(each.intent);
            return concepts;
        },
        [this](const std::vector<Listed>& concepts) {
            for (const Listed& each : concepts)
                list(each);
        });
}

void ConceptPanel::list(const Listed& listed) {
    const CaptionedContext& input = session_.getScene()->analysis.input;
    auto* root = new QTreeWidgetItem(tree_, {listed.title});
    root->setData(0, Qt::DecorationRole, FigureStyle::onScreen(palette(), font()).getSeriesColour(listed.colour));
    root->setToolTip(0, listed.title);
    root->setExpanded(true);
    const auto addGroup = [&](const QString& title, IndexSpan members, const auto& describe) {
        auto* group = new QTreeWidgetItem(root, {title});
        QFont bold = font();
        bold.setBold(true);
        group->setFont(0, bold);
        for (const std::uint32_t member : members.first(std::min(members.size(), maxListedNames)))
            describe(*new QTreeWidgetItem(group), member);
        if (members.size() > maxListedNames)
            new QTreeWidgetItem(group, {tr("and %L1 more").arg(members.size() - maxListedNames)});
        // A long join would push the meet out of view.
        group->setExpanded(session_.getSelectedConcepts().size() == 1 || members.size() <= 5);
    };
    addGroup(
        tr("Intent: %1").arg(toQString(formatCount(listed.intent.size(), input.isOfModel ? "dimension" : "attribute"))),
        listed.intent, [&](QTreeWidgetItem& item, std::uint32_t attribute) {
            item.setText(0, toQString(input.captions[attribute]));
            if (input.isOfModel)
                item.setData(0, dimensionRole, qulonglong(input.getDimension(attribute)));
        });
    addGroup(tr("Extent: %1").arg(toQString(formatCount(listed.extent.size(), input.isOfModel ? "word" : "object"))),
             listed.extent, [&](QTreeWidgetItem& item, std::uint32_t object) {
                 const std::string_view name = input.context.objects[object];
                 item.setText(0, toQString(name));
                 if (input.isOfModel)
                     item.setData(0, wordRole, QByteArray(name.data(), qsizetype(name.size())));
             });
}

} // namespace sparselens
