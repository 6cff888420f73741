#pragma once

#include "ui/features/features.h"
#include "ui/shell/window/main_window.h"

#include <QAbstractButton>
#include <QTest>

namespace sparselens {
class FigureView;
}

namespace sparselens::test {

/// Drives the real window with user input. A failed lookup throws, which fails the test.
class Driver {
public:
    /// Clears the settings and projects of earlier windows.
    static void resetHome();

    /// Starts as the program does with these arguments, and waits until the window is idle.
    explicit Driver(const std::vector<std::filesystem::path>& files = {});

    Workspace& getWorkspace() { return window.getWorkbench().getWorkspace(); }
    Comparison& getComparison() { return window.getWorkbench().getComparison(); }

    /// Waits until no background work is left.
    void waitUntilIdle();
    void trigger(const QString& actionId);
    void click(const QString& buttonText);
    /// Replaces a field's text by typing.
    void type(const QString& fieldName, const QString& text);
    /// Selects an entry of a list, and waits for the resulting work.
    void select(const QString& listName, const QString& entry);
    /// Triggers an entry of a menu, by default of the open dialog.
    void pick(const QString& entry, QWidget* within = nullptr);
    /// Opens a page within the current tab, and waits for it.
    void openPage(const QString& title);
    /// Clicks at a point in a figure's data coordinates.
    void clickAt(FigureView& view, double x, double y, std::size_t panel = 0);
    /// Selects `path` in the open file dialog.
    void choose(const std::filesystem::path& path);
    /// The text of every visible label.
    QString getVisibleText();

    /// The visible widget with that accessible name or object name.
    template <class T>
    T* find(const QString& name = {}, QWidget* within = nullptr) {
        return require<T>(name, within, [&](T* widget) {
            return name.isEmpty() || widget->accessibleName() == name || widget->objectName() == name;
        });
    }

    MainWindow window{addFeatures};

private:
    template <class T, class Matches>
    T* require(const QString& name, QWidget* within, Matches matches) {
        QCoreApplication::processEvents();
        for (T* widget : (within ? within : &window)->findChildren<T*>()) {
            if (widget->isVisible() && matches(widget))
                return widget;
        }
        throw std::runtime_error("the window shows no " + name.toStdString());
    }
};

} // namespace sparselens::test
