#pragma once

#include "ui/shell/workspace/workspace.h"

#include <QImage>

namespace sparselens {

class PictureLibrary;

struct WordPicture {
    std::string word;
    QImage image;
};

/// The project's pictures of words: those of the directory that the user chose, or else the example's emoji if the
/// project has the example.
class Pictures : public QObject {
    Q_OBJECT

public:
    static Pictures& getInstance(Workspace& workspace);

    [[nodiscard]] bool hasAny() const { return library_ != nullptr; }
    [[nodiscard]] bool hasDirectory() const { return source_ && !source_->empty(); }
    /// Reports the directory's image count, or keeps the current images if it has none. An empty path clears the
    /// directory.
    void useDirectory(const std::filesystem::path& directory);
    /// Passes the first `maximum` words that have an image to `done`. `rows`, which may be null, are those
    /// that the words label; their own pictures take precedence.
    void fetch(LatestTaskRunner& query, std::vector<std::string> words, RowInfoPtr rows, std::size_t maximum,
               const std::function<void(std::vector<WordPicture>)>& done);

signals:
    void changed();

private:
    explicit Pictures(Workspace& workspace);
    void followProject();

    Workspace& workspace_;
    std::optional<std::filesystem::path> source_;
    std::shared_ptr<PictureLibrary> library_;
    LatestTaskRunner counting_;
};

} // namespace sparselens
