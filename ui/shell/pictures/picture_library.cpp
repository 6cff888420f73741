#include "ui/shell/pictures/picture_library.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/data/metadata_column.h"
#include "core/io/bytes/archive.h"
#include "core/io/bytes/decompress.h"
#include "ui/shell/datasets/example_files.h"
#include "ui/widgets/text.h"

#include <QBuffer>
#include <QImageReader>

namespace sparselens {
namespace {

/// About 70 MB.
constexpr std::size_t maxKeptThumbnails = 2000;

std::string getPictureKey(std::string_view word) {
    std::string key = foldCase(word);
    std::ranges::replace(key, ' ', '_');
    return key;
}

bool isPictureFile(const std::filesystem::path& file) {
    static const QList<QByteArray> formats = QImageReader::supportedImageFormats();
    const std::string ending = toLowerCase(file.extension().string());
    return !file.filename().string().starts_with('.') && formats.contains(QByteArray::fromStdString(ending).mid(1));
}

QImage decodeThumbnail(QImageReader& reader) {
    reader.setAutoTransform(true);
    const QSize size = reader.size().scaled(PictureLibrary::side, PictureLibrary::side, Qt::KeepAspectRatio);
    // A JPEG is then decoded at that size, which is many times quicker. A PNG with a palette would lose its colours.
    if (reader.format() != "png")
        reader.setScaledSize(size);
    const QImage image = reader.read().convertToFormat(QImage::Format_ARGB32_Premultiplied);
    return image.isNull() || reader.scaledSize().isValid()
               ? image
               : image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

/// Of a file, or of the first picture in a directory.
QImage readThumbnail(const std::filesystem::path& path) {
    std::error_code ignored;
    std::vector<std::filesystem::path> inside;
    std::copy_if(std::filesystem::directory_iterator(path, ignored), {}, std::back_inserter(inside), isPictureFile);
    QImageReader reader(toDisplayPath(inside.empty() ? path : std::ranges::min(inside)));
    return decodeThumbnail(reader);
}

} // namespace

QImage readRowThumbnail(const MetadataColumn& pictures, std::size_t row) {
    if (pictures.isMissing(row))
        return {};
    if (!pictures.hasPictureBytes())
        return readThumbnail(pictures.getText(row));
    QBuffer bytes;
    bytes.setData(QByteArray::fromStdString(pictures.readPictureBytes(row)));
    QImageReader reader(&bytes);
    return decodeThumbnail(reader);
}

void PictureLibrary::list() {
    if (positions_)
        return;
    std::map<std::string, std::filesystem::path> positions;
    if (directory_.empty()) {
        InputStream packed = openDecompressedStream(InputStream::fromFile(unpackExample(exampleEmojiThumbnails)));
        emoji_ = std::make_shared<const Archive>(packed);
        for (const Member& entry : emoji_->getEntries())
            positions[std::filesystem::path(entry.name).stem().string()] = entry.name;
    } else {
        std::error_code error;
        for (const auto& entry : std::filesystem::directory_iterator(directory_, error)) {
            if (entry.is_directory() || isPictureFile(entry))
                positions.emplace(
                    getPictureKey((entry.is_directory() ? entry.path().filename() : entry.path().stem()).string()),
                    entry);
        }
        if (error)
            throw Error(directory_.string(), "the pictures cannot be read: " + error.message());
    }
    positions_ = std::move(positions);
}

std::size_t PictureLibrary::size() {
    const std::scoped_lock lock(mutex_);
    list();
    return positions_->size();
}

QImage PictureLibrary::getThumbnail(std::string_view word) {
    const std::scoped_lock lock(mutex_);
    list();
    const auto index = positions_->find(getPictureKey(word));
    if (index == positions_->end())
        return {};
    if (read_.size() >= maxKeptThumbnails)
        read_.clear();
    const auto [image, isNew] = read_.try_emplace(index->first);
    if (isNew)
        image->second =
            emoji_ ? QImage::fromData(QByteArray::fromStdString(emoji_->open(index->second.generic_string()).readAll()))
                   : readThumbnail(index->second);
    return image->second;
}

} // namespace sparselens
