#include "ui/features/words/neighbour_list.h"
#include "ui/features/words/word_finder.h"
#include "ui/features/words/word_sum.h"
#include "ui/shell/views/space_state.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/splitter.h"

#include <QShortcut>
#include <QSplitter>

namespace sparselens {

void addWordsTab(Workbench& workbench) {
    Workspace& workspace = workbench.getWorkspace();
    Comparison& comparison = workbench.getComparison();

    auto* neighbours = new QWidget;
    makeRowLayout(
        {new NeighbourList(workspace, comparison.getDenseLoader(), QObject::tr("Nearest in the dense space")),
         new NeighbourList(workspace, comparison.getSparseLoader(), QObject::tr("Nearest in the sparse space"))},
        neighbours, Margins::None);

    QSplitter* details = makeSplitter(Qt::Vertical, {{new WordSum(workbench), 3}, {neighbours, 2}});
    auto* list = new WordFinder(workspace);
    QSplitter* content = makeSplitter(Qt::Horizontal, {{list, 5}, {details, 22}});
    content->setContentsMargins(9, 9, 9, 9);
    auto* view = new EmptyState(content);
    view->setFocusProxy(list);
    workbench.addTab("words", QObject::tr("Words"), view);
    new QShortcut(QKeySequence::Find, content, [list] { list->setFocus(Qt::ShortcutFocusReason); });

    const auto update = [view, list, &workbench] {
        showProjectState(*view, workbench);
        list->setSpace(workbench.getComparison().getSelectedLoader().getSpace());
    };
    QObject::connect(&comparison, &Comparison::changed, view, update);
    update();
    QObject::connect(&workspace.getSelection(), &Selection::wordFollowed, view, [&] { workbench.showTab("words"); });
}

} // namespace sparselens
