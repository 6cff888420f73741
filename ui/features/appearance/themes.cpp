#include "ui/shell/window/workbench.h"
#include "ui/theme/palette.h"

#include <QActionGroup>
#include <QEvent>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>

namespace sparselens {
namespace {

/// Reapplies the checked theme when the desktop theme changes.
class DesktopWatcher : public QObject {
public:
    explicit DesktopWatcher(QActionGroup* themes) : QObject(themes), themes_(themes) {}

    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::ThemeChange && themes_->checkedAction())
            QMetaObject::invokeMethod(
                this, [this] { applyTheme(themes_->checkedAction()->data().toString()); }, Qt::QueuedConnection);
        return false;
    }

private:
    QActionGroup* themes_;
};

} // namespace

void addThemes(Workbench& workbench) {
    workbench.getMenu(Menu::View).addSeparator();
    QMenu* menu = workbench.getMenu(Menu::View).addMenu(QObject::tr("&Theme"));
    auto* group = new QActionGroup(menu);
    const QString selected = QSettings().value("theme", "system").toString();
    const std::array<std::pair<QString, QString>, 3> themes{
        {{"system", QObject::tr("As the &System")}, {"light", QObject::tr("&Light")}, {"dark", QObject::tr("&Dark")}}};
    for (const auto& theme : themes) {
        QAction* action = menu->addAction(theme.second, &workbench, [name = theme.first, &workbench] {
            applyTheme(name);
            workbench.getWorkspace().getJobs().store(
                [name](const TaskContext&) { return QSettings().setValue("theme", name), nullptr; }, {});
        });
        action->setObjectName("theme-" + theme.first);
        action->setData(theme.first);
        action->setCheckable(true);
        action->setChecked(theme.first == selected);
        group->addAction(action);
    }
    applyTheme(selected);
    workbench.getWindow().installEventFilter(new DesktopWatcher(group));
}

} // namespace sparselens
