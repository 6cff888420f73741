#pragma once

#include <QString>

#include <filesystem>
#include <functional>

class QDialog;
class QWidget;

namespace sparselens {

// None of these blocks or runs a nested event loop: the result is passed to a callback.

/// Shows a dialog over its parent, and deletes it when it closes.
void present(QDialog* dialog);

void showError(QWidget* parent, const QString& title, const QString& message);
void confirm(QWidget* parent, const QString& question, const QString& detail, const QString& yes,
             const std::function<void()>& confirmed);

enum class PathKind { ExistingFile, ExistingFiles, Directory, NewFile };

struct PathRequest {
    QString title;
    PathKind kind = PathKind::ExistingFile;
    QString filters = {};    ///< For example "Projects (*.slens);;All files (*)".
    QString suggestion = {}; ///< A name for a new file. Its extension is added to a name that no filter matches.
};

/// Calls `selected` once for each path. It starts in the directory of the last selected path.
void promptForPath(QWidget* parent, const PathRequest& request,
                   const std::function<void(const std::filesystem::path&)>& selected);

} // namespace sparselens
