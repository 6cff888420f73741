#pragma once

#include "core/base/task_context.h"

#include <QImage>

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

namespace sparselens {

class Archive;

class MetadataColumn;

/// The thumbnail of a row in a column of pictures. Null if it is missing or not an image. It blocks on disk I/O.
QImage readRowThumbnail(const MetadataColumn& pictures, std::size_t row);

/// Thumbnails by word, case-insensitive, and with spaces as underscores. Thread-safe. It blocks on disk I/O.
class PictureLibrary {
public:
    static constexpr int side = 96; ///< The maximum width and height in pixels.

    /// The directory has WORD.png or .jpg and so on, or a directory WORD, whose first picture is taken. An empty path
    /// means the example's emoji.
    explicit PictureLibrary(std::filesystem::path directory) : directory_(std::move(directory)) {}

    /// Null if there is none, or its file is not an image. Both throw Error if the directory cannot be read.
    QImage getThumbnail(std::string_view word);
    std::size_t size();

private:
    void list();

    std::mutex mutex_;
    std::filesystem::path directory_;
    std::shared_ptr<const Archive> emoji_;
    std::optional<std::map<std::string, std::filesystem::path>> positions_;
    std::map<std::string, QImage> read_;
};

} // namespace sparselens
