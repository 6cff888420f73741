#include "ui/shell/pictures/pictures.h"

#include "core/base/text.h"
#include "ui/shell/datasets/example_files.h"
#include "ui/shell/pictures/picture_library.h"
#include "ui/widgets/text.h"

namespace sparselens {
namespace {

constexpr const char* picturesKey = "pictures";

} // namespace

Pictures& Pictures::getInstance(Workspace& workspace) {
    auto* existing = workspace.findChild<Pictures*>();
    return existing ? *existing : *new Pictures(workspace);
}

Pictures::Pictures(Workspace& workspace) : QObject(&workspace), workspace_(workspace), counting_(workspace.getJobs()) {
    connect(&workspace, &Workspace::catalogueChanged, this, &Pictures::followProject);
    connect(&workspace, &Workspace::aboutToLeaveProject, this, [this] { counting_.cancel(); });
}

void Pictures::followProject() {
    const auto isExample = [](const auto& entry) {
        return std::ranges::any_of(entry.second.files,
                                   [](const FileReference& file) { return file.path.filename() == exampleVectors; });
    };
    std::optional<std::filesystem::path> source;
    if (const Json directory = workspace_.getState(picturesKey); directory.is_string())
        source = directory.get<std::string>();
    else if (std::ranges::any_of(workspace_.getCatalogue(), isExample))
        source.emplace();
    if (std::exchange(source_, source) == source)
        return;
    library_ = source ? std::make_shared<PictureLibrary>(*source) : nullptr;
    emit changed();
}

void Pictures::useDirectory(const std::filesystem::path& directory) {
    if (directory.empty())
        return workspace_.setState(picturesKey, nullptr);
    counting_.run(
        [directory](const TaskContext&) {
            const std::size_t count = PictureLibrary(directory).size();
            if (count == 0)
                throw Error(
                    directory.string(),
                    "it has no pictures. Name each by its word, like dog.jpg, or put it in a directory of that name");
            return count;
        },
        [this, directory](std::size_t count) {
            workspace_.setState(picturesKey, directory.string());
            emit workspace_.noted(tr("Found pictures of %1").arg(toQString(formatCount(count, "word"))));
        },
        [this](const QString& message) { emit workspace_.failed(tr("The pictures could not be used."), message); });
}

void Pictures::fetch(LatestTaskRunner& query, std::vector<std::string> words, RowInfoPtr rows, std::size_t maximum,
                     const std::function<void(std::vector<WordPicture>)>& done) {
    query.cancel();
    const MetadataColumn* column = rows ? rows->findColumn(ColumnType::Picture) : nullptr;
    if ((!library_ && !column) || words.empty())
        return done({});
    query.run(
        [library = library_, words = std::move(words), rows = std::move(rows), column,
         maximum](const TaskContext& task) {
            std::vector<WordPicture> found;
            for (std::size_t i = 0; i < words.size() && found.size() < maximum; ++i) {
                task.throwIfCancelled();
                const std::optional<std::size_t> row = column ? rows->labels.findExactly(words[i]) : std::nullopt;
                QImage image = row ? readRowThumbnail(*column, *row) : QImage();
                if (image.isNull() && library)
                    image = library->getThumbnail(words[i]);
                if (!image.isNull())
                    found.push_back({words[i], std::move(image)});
            }
            return found;
        },
        done, [this](const QString& message) { emit workspace_.noted(message); });
}

} // namespace sparselens
