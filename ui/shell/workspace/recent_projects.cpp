#include "ui/shell/workspace/recent_projects.h"

#include "core/project/storage.h"
#include "ui/widgets/text.h"

#include <QDateTime>
#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace sparselens {
namespace {

constexpr qsizetype recentProjectCount = 12;
constexpr const char* recentKey = "recentProjects";

QStringList listExistingRecentProjects() {
    QStringList files = QSettings().value(recentKey).toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

} // namespace

bool isProjectPath(const std::filesystem::path& path) {
    return toDisplayPath(path).endsWith(projectExtension, Qt::CaseInsensitive);
}

std::filesystem::path getDataDirectory() {
    return getPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "sparselens";
}

std::filesystem::path getUntitledDirectory() {
    return getDataDirectory() / "untitled";
}

QString getProjectTitle(const std::filesystem::path& file) {
    QString stem = toDisplayPath(file.stem());
    if (file.parent_path() != getUntitledDirectory())
        return stem;
    return QObject::tr("Untitled, begun %1")
        .arg(QDateTime::fromString(stem.section('-', 0, 3), "yyyy-MM-dd-HHmmss").toString("d MMM yyyy, HH:mm"));
}

void addRecentProject(const std::filesystem::path& file) {
    QStringList files = listExistingRecentProjects();
    files.prepend(toDisplayPath(file));
    files.removeDuplicates();
    QSettings settings;
    settings.setValue(recentKey, files.mid(0, recentProjectCount));
    settings.sync();
}

std::vector<std::filesystem::path> getRecentProjects() {
    QStringList files = listExistingRecentProjects();
    const QDir untitled(toDisplayPath(getUntitledDirectory()));
    for (const QString& name : untitled.entryList({QString("2*") + projectExtension}, QDir::Files, QDir::Time))
        files.append(untitled.filePath(name));
    files.removeDuplicates();

    std::vector<std::filesystem::path> paths;
    std::ranges::transform(files, std::back_inserter(paths), getPath);
    return paths;
}

} // namespace sparselens
