#include "ui/features/dimensions/dimension_panel.h"
#include "ui/shell/views/form_state.h"
#include "ui/shell/views/space_state.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/splitter.h"

#include <QLineEdit>
#include <QShortcut>

namespace sparselens {

void addDimensionsTab(Workbench& workbench) {
    auto* search = new QLineEdit;
    search->setObjectName("dimension-search");
    search->setPlaceholderText(QObject::tr("Find dimensions by top word, label, tag or number (Ctrl+F)"));
    search->setAccessibleName(QObject::tr("Find dimensions"));
    search->setClearButtonEnabled(true);
    search->setAcceptDrops(false);

    auto* dense = new DimensionPanel(workbench, workbench.getComparison().getDenseLoader());
    auto* sparse = new DimensionPanel(workbench, workbench.getComparison().getSparseLoader());
    for (DimensionPanel* panel : {dense, sparse}) {
        QObject::connect(search, &QLineEdit::textChanged, panel, &DimensionPanel::setFilter);
        QObject::connect(panel, &DimensionPanel::selectionFilteredOut, search, &QLineEdit::clear);
    }

    auto* content = new QWidget;
    makeColumnLayout({search, {makeSplitter(Qt::Horizontal, {{dense, 20}, {sparse, 29}}), 1}}, content);
    auto* view = new EmptyState(content);
    view->setFocusProxy(search);
    (new FormState(workbench.getWorkspace(), "dimension_search", view))->bindField("text", search);
    workbench.addTab("dimensions", QObject::tr("Dimensions"), view);
    new QShortcut(QKeySequence::Find, content, [search] { search->setFocus(Qt::ShortcutFocusReason); });

    const auto update = [view, &workbench] { showProjectState(*view, workbench); };
    QObject::connect(&workbench.getComparison(), &Comparison::changed, view, update);
    update();

    Selection& selection = workbench.getWorkspace().getSelection();
    QObject::connect(&selection, &Selection::dimensionFollowed, view, [&] { workbench.showTab("dimensions"); });
    workbench.addAction({.id = "label",
                         .menu = Menu::Edit,
                         .text = QObject::tr("&Label Dimension"),
                         .shortcut = QKeySequence("Ctrl+L"),
                         .startsGroup = true,
                         .enabled = [&] { return workbench.getComparison().getSelectedLoader().getSpace() != nullptr; },
                         .run =
                             [=, &workbench, &selection] {
                                 const Item* denseItem = workbench.getComparison().getDenseLoader().getItem();
                                 const bool isDense =
                                     !sparse->currentDimension() || (dense->currentDimension() && denseItem &&
                                                                     denseItem->id == selection.getDimension().item);
                                 workbench.showTab("dimensions");
                                 (isDense ? dense : sparse)->editLabel();
                             }});
}

} // namespace sparselens
