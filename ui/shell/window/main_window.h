#pragma once

#include "ui/shell/window/workbench.h"

#include <QMainWindow>

namespace sparselens {

/// Connects the workspace, the panels and the features, and does nothing else.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// Calls `registerFeatures` once, before it creates the dock panels.
    explicit MainWindow(const std::function<void(Workbench&)>& registerFeatures);
    ~MainWindow() override;

    /// Opens the given project and vectors. With none, it returns to the last project or else shows the example.
    void start(const std::vector<std::filesystem::path>& files);

    Workbench& getWorkbench() { return workbench_; }

protected:
    void changeEvent(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPanels();
    void showStorage();

    Workspace workspace_;
    Workbench workbench_{*this, workspace_};
    bool mayClose_ = false;
};

} // namespace sparselens
