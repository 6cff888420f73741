#include "tests/ui/driver.h"

#include "ui/plot/figure_view.h"
#include "ui/shell/workspace/recent_projects.h"
#include "ui/widgets/text.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTabBar>

namespace sparselens::test {

void Driver::resetHome() {
    QCoreApplication::setOrganizationName("sparselens");
    QSettings().clear();
    std::filesystem::remove_all(getUntitledDirectory());
}

Driver::Driver(const std::vector<std::filesystem::path>& files) {
    window.start(files);
    window.resize(1500, 940);
    window.show();
    waitUntilIdle();
}

void Driver::waitUntilIdle() {
    QCoreApplication::processEvents();
    if (!QTest::qWaitFor([this] { return getWorkspace().getJobs().isIdle(); }, 120'000))
        throw std::runtime_error("background work did not end");
}

void Driver::trigger(const QString& actionId) {
    auto* action = window.findChild<QAction*>(actionId);
    if (!action || !action->isEnabled())
        throw std::runtime_error("no action " + actionId.toStdString() + " is enabled");
    action->trigger();
}

void Driver::click(const QString& buttonText) {
    const auto matches = [&](QAbstractButton* button) { return button->text().remove('&') == buttonText; };
    auto* button = require<QAbstractButton>(buttonText, QApplication::activeModalWidget(), matches);
    QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
}

void Driver::type(const QString& fieldName, const QString& text) {
    auto* field = find<QWidget>(fieldName);
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(field, Qt::Key_Delete);
    QTest::keyClicks(field, text);
}

void Driver::select(const QString& listName, const QString& entry) {
    auto* list = find<QComboBox>(listName, QApplication::activeModalWidget());
    const int index = list->findText(entry);
    if (index < 0)
        throw std::runtime_error(listName.toStdString() + " has no entry " + entry.toStdString());
    list->setCurrentIndex(index);
    emit list->activated(index);
    waitUntilIdle();
}

void Driver::pick(const QString& entry, QWidget* within) {
    for (QAction* action : (within ? within : QApplication::activeModalWidget())->findChildren<QAction*>()) {
        if (action->text().remove('&') == entry && action->isEnabled())
            return action->trigger();
    }
    throw std::runtime_error("no menu offers " + entry.toStdString());
}

void Driver::openPage(const QString& title) {
    const auto opens = [&](QTabBar* bar) {
        for (int page = 0; page < bar->count(); ++page) {
            if (bar->tabText(page) == title)
                return bar->setCurrentIndex(page), true;
        }
        return false;
    };
    require<QTabBar>(title, find<QWidget>(window.getWorkbench().getCurrentTab()), opens);
    waitUntilIdle();
}

void Driver::clickAt(FigureView& view, double x, double y, std::size_t panel) {
    // A figure is laid out when it is painted.
    view.grab();
    const QPoint at = view.getPosition(panel, x, y);
    QWidget* plot = view.childAt(at);
    QMouseEvent move(QEvent::MouseMove, plot->mapFrom(&view, at), view.mapToGlobal(at), Qt::NoButton, {}, {});
    QCoreApplication::sendEvent(plot, &move);
    QTest::mouseClick(plot, Qt::LeftButton, {}, plot->mapFrom(&view, at));
    waitUntilIdle();
}

void Driver::choose(const std::filesystem::path& path) {
    auto* dialog = find<QFileDialog>();
    find<QLineEdit>("fileNameEdit", dialog)->setText(toDisplayPath(path));
    static_cast<QDialog*>(dialog)->accept();
    waitUntilIdle();
}

QString Driver::getVisibleText() {
    QCoreApplication::processEvents();
    QString text;
    for (const QLabel* label : window.findChildren<QLabel*>())
        text += label->isVisible() ? label->text() + '\n' : QString();
    return text;
}

} // namespace sparselens::test
