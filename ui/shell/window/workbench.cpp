#include "ui/shell/window/workbench.h"

#include "core/schema/step_descriptor.h"
#include "ui/shell/workspace/item_text.h"
#include "ui/shell/workspace/recent_projects.h"
#include "ui/theme/icons.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/notice_bar.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QTabWidget>
#include <QToolBar>

namespace sparselens {

Workbench::Workbench(QMainWindow& window, Workspace& workspace)
    : window_(window), workspace_(workspace), comparison_(workspace), notices_(new NoticeBar), tabs_(new QTabWidget),
      toolBar_(window.addToolBar(tr("Toolbar"))), itemMenu_(new QMenu(&window)) {
    for (const QString& title : {tr("&File"), tr("&Edit"), tr("&Data"), tr("&Model"), tr("&View"), tr("&Help")})
        menus_.push_back(window.menuBar()->addMenu(title));
    toolBar_->setObjectName("toolbar");
    toolBar_->setMovable(false);
    toolBar_->setIconSize({16, 16});
    toolBar_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    auto* centre = new QWidget;
    QBoxLayout* layout = makeColumnLayout({notices_, {tabs_, 1}}, centre);
    layout->setContentsMargins(0, 2, 0, 0);
    layout->setSpacing(2);
    window.setCentralWidget(centre);
    connect(tabs_, &QTabWidget::currentChanged, this, &Workbench::tabChanged);
}

void Workbench::addTab(const QString& id, const QString& title, QWidget* view) {
    view->setObjectName(id);
    const int number = tabs_->addTab(view, title) + 1;
    addAction({.id = "show-" + id,
               .menu = Menu::View,
               .text = title,
               .shortcut = number < 10 ? QKeySequence(QString("Ctrl+%1").arg(number)) : QKeySequence(),
               .run = [this, id, view] {
                   showTab(id);
                   view->setFocus(Qt::ShortcutFocusReason);
               }});
}

void Workbench::showTab(const QString& id) {
    for (int i = 0; i < tabs_->count(); ++i) {
        if (tabs_->widget(i)->objectName() == id)
            tabs_->setCurrentIndex(i);
    }
}

QString Workbench::getCurrentTab() const {
    return tabs_->currentWidget()->objectName();
}

QAction* Workbench::addAction(const ActionSpec& spec) {
    auto* action = new QAction(loadIcon(spec.icon), spec.text, &window_);
    action->setObjectName(spec.id);
    action->setShortcut(spec.shortcut);
    if (spec.run)
        connect(action, &QAction::triggered, this, spec.run);
    if (spec.startsGroup)
        getMenu(spec.menu).addSeparator();
    getMenu(spec.menu).addAction(action);
    if (spec.forItems)
        itemMenu_->addAction(action);
    if (!spec.toolbarText.isEmpty()) {
        action->setToolTip(action->toolTip() + "  " + spec.shortcut.toString(QKeySequence::NativeText));
        action->setIconText(spec.toolbarText);
        toolBar_->addAction(action);
    }
    if (spec.enabled) {
        const auto update = [action, enabled = spec.enabled] { action->setEnabled(enabled()); };
        connect(&comparison_, &Comparison::changed, action, update);
        connect(&workspace_, &Workspace::filesChanged, action, update);
        connect(&workspace_.getSelection(), &Selection::dimensionChanged, action, update);
        connect(&workspace_.getSelection(), &Selection::wordsChanged, action, update);
        update();
    }
    return action;
}

ActionButton Workbench::makeActionButton(const QString& actionId, const QString& text) {
    return {text, [this, actionId] {
                if (auto* action = window_.findChild<QAction*>(actionId))
                    action->trigger();
            }};
}

void Workbench::addItemKind(const StepDescriptor& descriptor, ItemKind kind) {
    kind.title = toQString(descriptor.title);
    kinds_[std::string(descriptor.name)] = std::move(kind);
}

bool Workbench::hasItemKind(const StepDescriptor& descriptor) const {
    return kinds_.contains(std::string(descriptor.name));
}

ItemKind Workbench::getKind(const Item& item) const {
    const auto found = kinds_.find(item.step.kind);
    ItemKind kind = found == kinds_.end() ? ItemKind{.title = toQString(item.step.kind)} : found->second;
    if (kind.icon.isEmpty())
        kind.icon = getIconName(item);
    return kind;
}

void Workbench::openPath(const std::filesystem::path& path) {
    if (isProjectPath(path))
        confirmLeaveProject([this, path] { workspace_.openProject(path); });
    else
        openVectors(path);
}

bool Workbench::isFreeToLeave() {
    const bool isOnlyInMemory = workspace_.getStorage().file.empty() && !workspace_.getCatalogue().empty();
    return !isOnlyInMemory && workspace_.getJobs().countUnfinishedJobs() == 0;
}

void Workbench::confirmLeaveProject(const std::function<void()>& leave) {
    if (isFreeToLeave()) {
        leave();
    } else if (workspace_.getStorage().file.empty()) {
        confirm(&window_, tr("Discard this project?"),
                tr("It could not be saved, and is only in memory. Cancel and use Save As to keep it."), tr("Discard"),
                leave);
    } else {
        confirm(&window_, tr("Stop the jobs that are still running?"),
                tr("Finished results are saved. Unfinished runs are offered again when you reopen this project."),
                tr("Stop Jobs"), leave);
    }
}

} // namespace sparselens
