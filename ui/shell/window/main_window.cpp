#include "ui/shell/window/main_window.h"

#include "ui/shell/jobs/jobs_panel.h"
#include "ui/shell/window/inspector.h"
#include "ui/shell/window/lineage_tree.h"
#include "ui/shell/workspace/recent_projects.h"
#include "ui/theme/icons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QCloseEvent>
#include <QDialog>
#include <QDockWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>

namespace sparselens {
namespace {

constexpr int statusMilliseconds = 10'000;

std::vector<std::filesystem::path> getDroppedPaths(const QMimeData& data) {
    std::vector<std::filesystem::path> paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths.push_back(getPath(url.toLocalFile()));
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(const std::function<void(Workbench&)>& registerFeatures) {
    setWindowIcon(loadIcon("sparselens"));
    setAcceptDrops(true);
    registerFeatures(workbench_);
    addPanels();
    for (QAction* menu : menuBar()->actions())
        menu->setVisible(!menu->menu()->isEmpty());

    auto* index = makePlainLabel({}, TextRole::Muted);
    index->setObjectName("storage");
    index->setWordWrap(false);
    statusBar()->addPermanentWidget(index);
    showStorage();
    connect(&workspace_, &Workspace::catalogueChanged, this, &MainWindow::showStorage);
    connect(&workspace_, &Workspace::failed, this,
            [this](const QString& title, const QString& message) { showError(this, title, message); });
    connect(&workspace_, &Workspace::noted, this,
            [this](const QString& message) { statusBar()->showMessage(message, statusMilliseconds); });

    // Allows for the window frame.
    resize(QSize(1500, 940).boundedTo(screen()->availableSize() - QSize(10, 40)));
    const QSettings settings;
    restoreGeometry(settings.value("window/geometry").toByteArray());
    restoreState(settings.value("window/panels").toByteArray());
}

MainWindow::~MainWindow() {
    // Widgets use the workspace and the workbench, and Qt would delete them only after those.
    workspace_.close();
    while (auto* child = findChild<QDialog*>({}, Qt::FindDirectChildrenOnly))
        delete child;
    workbench_.blockSignals(true);
    qDeleteAll(findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

void MainWindow::addPanels() {
    const int line = fontMetrics().height();
    workbench_.getMenu(Menu::View).addSeparator();
    const auto add = [this](const char* id, const QString& title, Qt::DockWidgetArea area, QWidget* panel, int size) {
        auto* dock = new QDockWidget(title, this);
        dock->setObjectName(id);
        dock->setWidget(panel);
        dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
        addDockWidget(area, dock);
        resizeDocks({dock}, {size}, area == Qt::BottomDockWidgetArea ? Qt::Vertical : Qt::Horizontal);
        workbench_.getMenu(Menu::View).addAction(dock->toggleViewAction());
    };
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    add("project", tr("Project"), Qt::LeftDockWidgetArea, new LineageTree(workbench_), 15 * line);
    add("inspector", tr("Inspector"), Qt::RightDockWidgetArea, new Inspector(workbench_), 19 * line);
    add("jobs", tr("Jobs"), Qt::BottomDockWidgetArea, new JobsPanel(workspace_.getJobs(), workbench_.getComparison()),
        11 * line);
}

void MainWindow::showStorage() {
    const ProjectStorage& storage = workspace_.getStorage();
    setWindowTitle((storage.untitled ? tr("Untitled") : getProjectTitle(storage.file)) + " — Sparselens");
    auto* index = findChild<QLabel*>("storage");
    if (storage.file.empty())
        index->setText(workspace_.getCatalogue().empty() ? QString() : tr("Not saved"));
    else
        index->setText(storage.shared ? tr("Saved as you work; also open in another window") : tr("Saved as you work"));
    index->setToolTip(escapeToolTip(toDisplayPath(storage.file)));
}

void MainWindow::start(const std::vector<std::filesystem::path>& files) {
    if (files.empty()) {
        const auto resume = [this](const std::vector<std::filesystem::path>& recent) {
            if (recent.empty())
                workbench_.makeActionButton("open-example", {}).run();
            else
                workspace_.openProject(recent.front());
        };
        workspace_.getJobs().store(JobRunner::makeTask([](const TaskContext&) { return getRecentProjects(); }, resume),
                                   {});
        return;
    }
    std::vector<std::filesystem::path> vectors;
    std::ranges::remove_copy_if(files, std::back_inserter(vectors), isProjectPath);
    const auto openVectors = [this, vectors](bool) { std::ranges::for_each(vectors, workbench_.openVectors); };
    if (const auto project = std::ranges::find_if(files, isProjectPath); project != files.end())
        workbench_.confirmLeaveProject(
            [this, openVectors, file = *project] { workspace_.openProject(file, openVectors); });
    else
        openVectors(true);
}

void MainWindow::changeEvent(QEvent* event) {
    // Files may have moved, or another window may have added results, while the window was inactive.
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && !workspace_.getStorage().file.empty())
        workspace_.refresh();
    QMainWindow::changeEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!mayClose_ && !workbench_.isFreeToLeave()) {
        event->ignore();
        workbench_.confirmLeaveProject([this] {
            mayClose_ = true;
            close();
        });
        return;
    }
    workspace_.close();
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/panels", saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!getDroppedPaths(*event->mimeData()).empty()) {
        // Never a move, after which the file manager would delete the file.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    if (const auto paths = getDroppedPaths(*event->mimeData()); !paths.empty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
        start(paths);
    }
}

} // namespace sparselens
