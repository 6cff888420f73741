#include "ui/features/meaning/space_page.h"
#include "ui/shell/pictures/pictures.h"
#include "ui/shell/views/space_state.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QMainWindow>
#include <QTabWidget>

namespace sparselens {
namespace {

void addPictureActions(Workbench& workbench) {
    Pictures& pictures = Pictures::getInstance(workbench.getWorkspace());
    workbench.addAction({.id = "choose-pictures",
                         .menu = Menu::Data,
                         .text = QObject::tr("Use a Directory of Pictures…"),
                         .startsGroup = true,
                         .run = [&] {
                             promptForPath(
                                 &workbench.getWindow(),
                                 {QObject::tr("A Directory of Pictures Named by Word"), PathKind::Directory},
                                 [&](const std::filesystem::path& directory) { pictures.useDirectory(directory); });
                         }});
    workbench.addAction({.id = "forget-pictures",
                         .menu = Menu::Data,
                         .text = QObject::tr("Forget the Pictures"),
                         .enabled = [&] { return pictures.hasDirectory(); },
                         .run = [&] { pictures.useDirectory({}); }});
}

} // namespace

void addMeaningTab(Workbench& workbench) {
    auto* pages = new QTabWidget;
    pages->setAccessibleName(QObject::tr("Pages of the meaning"));
    pages->setDocumentMode(true);
    pages->addTab(makeLabelsPage(workbench), QObject::tr("Labels"));
    pages->addTab(makeHeatmapPage(workbench), QObject::tr("Heatmap"));
    pages->addTab(makeWordPairPage(workbench), QObject::tr("Two Words"));
    pages->addTab(makeMapPage(workbench), QObject::tr("Map"));
    pages->addTab(makeViewsPage(workbench), QObject::tr("Modalities"));
    QLabel* name = new ElidedLabel(TextRole::Muted);
    name->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    name->setFixedWidth(16 * name->fontMetrics().height());
    name->setContentsMargins(0, 0, 9, 0);
    pages->setCornerWidget(name);

    auto* view = new EmptyState(pages);
    view->setFocusProxy(pages);
    workbench.addTab("meaning", QObject::tr("Meaning"), view);
    const auto update = [=, &workbench] {
        const SpaceLoader& loader = workbench.getComparison().getSelectedLoader();
        name->setText(loader.getItem() ? toQString(loader.getItem()->name) : QString());
        if (loader.getItem())
            showSpaceState(*view, workbench, loader);
        else
            showProjectState(*view, workbench);
    };
    QObject::connect(&workbench.getComparison(), &Comparison::changed, view, update);
    update();
    addPictureActions(workbench);
}

} // namespace sparselens
