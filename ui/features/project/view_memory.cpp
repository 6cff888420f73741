#include "ui/shell/views/form_state.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/text.h"

#include <QMainWindow>

namespace sparselens {
namespace {

constexpr const char* viewsKey = "views";
constexpr int viewSaveMilliseconds = 1000;

void rememberViews(Workbench& workbench) {
    Workspace& workspace = workbench.getWorkspace();
    const Selection& selection = workspace.getSelection();
    if (selection.getItem() == 0)
        return;
    workspace.setViewState(viewsKey, {{"tab", workbench.getCurrentTab().toStdString()},
                                      {"items", selection.getItems()},
                                      {"words", selection.getWords()},
                                      {"dimension_item", selection.getDimension().item},
                                      {"dimension", selection.getDimension().index}});
}

void restoreViews(Workbench& workbench) {
    Workspace& workspace = workbench.getWorkspace();
    Selection& selection = workspace.getSelection();
    try {
        const Json views = workspace.getState(viewsKey);
        std::vector<ItemId> items = views.at("items");
        std::erase_if(items, [&](ItemId id) { return !workspace.getItem(id); });
        selection.setItems(items);
        selection.setWords(views.at("words"));
        selection.setDimension({views.at("dimension_item"), views.at("dimension")});
        workbench.showTab(toQString(views.at("tab").get<std::string>()));
    } catch (const Json::exception&) {
        // The project was never shown in a window.
        selection.setItems({});
    }
    if (selection.getItem() == 0 && !workspace.getCatalogue().empty())
        selection.setItem(workspace.getCatalogue().rbegin()->first);
    for (FormState* form : workbench.getWindow().findChildren<FormState*>())
        form->restoreValues();
}

} // namespace

void addViewMemory(Workbench& workbench) {
    Workspace& workspace = workbench.getWorkspace();
    auto* timer = new QTimer(&workbench);
    timer->setSingleShot(true);
    timer->setInterval(viewSaveMilliseconds);
    for (const auto changed : {&Selection::itemsChanged, &Selection::wordsChanged, &Selection::dimensionChanged})
        QObject::connect(&workspace.getSelection(), changed, timer, qOverload<>(&QTimer::start));
    QObject::connect(&workbench, &Workbench::tabChanged, timer, qOverload<>(&QTimer::start));
    QObject::connect(timer, &QTimer::timeout, &workbench, [&] { rememberViews(workbench); });
    QObject::connect(&workspace, &Workspace::aboutToLeaveProject, &workbench, [&] { rememberViews(workbench); });
    QObject::connect(&workspace, &Workspace::projectOpened, &workbench, [&] { restoreViews(workbench); });
}

} // namespace sparselens
