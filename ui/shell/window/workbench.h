#pragma once

#include "ui/shell/workspace/comparison.h"
#include "ui/widgets/empty_state.h"

#include <QKeySequence>

class QMainWindow;
class QMenu;
class QTabWidget;
class QToolBar;

namespace sparselens {

class NoticeBar;
struct FitRequest;
struct FormalContext;
struct StepDescriptor;

enum class Menu { File, Edit, Data, Model, View, Help };

struct ActionSpec {
    QString id; ///< Its object name.
    Menu menu = Menu::File;
    QString text;
    QKeySequence shortcut = {};
    QString icon = {};        ///< In resources/icons.
    QString toolbarText = {}; ///< If set, it is in the toolbar too.
    bool forItems = false;    ///< Whether it is in the lineage tree's menu too.
    bool startsGroup = false; ///< Whether a separator comes before it.
    /// Evaluated whenever the project or the selection changes. Unset means always enabled.
    std::function<bool()> enabled = {};
    std::function<void()> run = {};
};

/// How the window treats the items of one kind of step. A kind that no feature registers gets a ParameterDialog.
struct ItemKind {
    /// Opens the kind's dialog, filled in as for the item.
    std::function<void(const Item&)> runAgain = {};
    QString icon = {};  ///< Unset: that of vectors, a model or a result, whichever the item is.
    QString title = {}; ///< getKind() takes it from the StepDescriptor.
};

/// Calls from one feature into another. The implementing feature assigns its hooks when it is registered, so call them
/// only from actions and event handlers.
struct FeatureHooks {
    /// Opens the fit dialog with the values of `request`.
    std::function<void(const FitRequest& request)> showFitDialog;
    /// Opens the Lattice tab on `words` of the current model, with approximately `conceptCount` concepts.
    std::function<void(std::vector<std::string> words, std::size_t conceptCount)> showWordLattice;
    /// Opens the Lattice tab on `context`.
    std::function<void(const FormalContext& context)> showContextLattice;
};

/// The host with which features register. A feature is a directory of ui/features with a registration function, which
/// features.cpp lists. Features call each other only through action ids and FeatureHooks.
class Workbench : public QObject {
    Q_OBJECT
public:
    Workbench(QMainWindow& window, Workspace& workspace);

    QMainWindow& getWindow() { return window_; }
    Workspace& getWorkspace() { return workspace_; }
    Comparison& getComparison() { return comparison_; }
    FeatureHooks& getHooks() { return hooks_; }
    NoticeBar& getNoticeBar() { return *notices_; }
    QMenu& getMenu(Menu which) { return *menus_.at(std::size_t(which)); }
    QMenu& getItemMenu() { return *itemMenu_; }

    /// Takes ownership of the view. The project stores the open tab by `id`.
    void addTab(const QString& id, const QString& title, QWidget* view);
    void showTab(const QString& id);
    [[nodiscard]] QString getCurrentTab() const;

    QAction* addAction(const ActionSpec& spec);
    /// A button for an empty view or a notice, which runs the action with that id.
    ActionButton makeActionButton(const QString& actionId, const QString& text);

    void addItemKind(const StepDescriptor& descriptor, ItemKind kind);
    [[nodiscard]] bool hasItemKind(const StepDescriptor& descriptor) const;
    /// With the title and the icon filled in.
    [[nodiscard]] ItemKind getKind(const Item& item) const;

    /// Opens a project, vectors or a MODEL directory, as the menu, a drop and an argument do.
    void openPath(const std::filesystem::path& path);
    /// The handler that openPath() calls for any path that is not a project.
    std::function<void(const std::filesystem::path&)> openVectors;

    /// Calls `leave` immediately, or after confirmation if that would stop a job or lose unsaved work.
    void confirmLeaveProject(const std::function<void()>& leave);
    [[nodiscard]] bool isFreeToLeave();

signals:
    void tabChanged();

private:
    QMainWindow& window_;
    Workspace& workspace_;
    Comparison comparison_;
    NoticeBar* notices_;
    QTabWidget* tabs_;
    QToolBar* toolBar_;
    QMenu* itemMenu_;
    std::vector<QMenu*> menus_;
    std::map<std::string, ItemKind> kinds_;
    FeatureHooks hooks_;
};

} // namespace sparselens
