#include "ui/shell/datasets/download.h"

#include "core/io/bytes/decompress.h"
#include "core/io/bytes/output.h"
#include "core/io/members.h"

#include <QCryptographicHash>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QStandardPaths>
#include <QTimer>

namespace sparselens {
namespace {

namespace fs = std::filesystem;

/// Consumes bytes as they arrive. Returns false to stop.
using ByteSink = std::function<bool(std::string_view)>;
using ByteFeed = std::function<void(const ByteSink&)>;

/// Whether `feed` yields exactly the catalogue's file. It is stopped as soon as it yields more.
bool canProvideFile(const DataFile& file, const ByteFeed& feed,
                    const std::function<void(std::string_view)>& keep = {}) {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    std::uint64_t size = 0;
    feed([&](std::string_view bytes) {
        size += bytes.size();
        if (size > file.bytes)
            return false;
        hash.addData(QByteArrayView(bytes.data(), qsizetype(bytes.size())));
        if (keep)
            keep(bytes);
        return true;
    });
    return size == file.bytes && hash.result().toHex().toStdString() == file.sha256;
}

ByteFeed makeFileFeed(const fs::path& path, bool unpack, const TaskContext& task) {
    return [path, unpack, &task](const ByteSink& sink) {
        InputStream input = unpack ? openDecompressedStream(InputStream::fromFile(path)) : InputStream::fromFile(path);
        std::string block(256 << 10, 0);
        for (std::size_t count = 0; (count = input.read(block)) > 0 && sink({block.data(), count});)
            task.throwIfCancelled();
    };
}

ByteFeed makeUrlFeed(const std::string& address, const TaskContext& task) {
    return [address, &task](const ByteSink& sink) {
        QNetworkAccessManager network;
        QNetworkRequest request(QUrl(QString::fromStdString(address)));
        request.setTransferTimeout(30'000);
        QNetworkReply* reply = network.get(request);
        // The loop only waits. The work is done outside it, because exceptions must not pass through Qt.
        QEventLoop waiting;
        QTimer tick;
        tick.start(50);
        QObject::connect(&tick, &QTimer::timeout, &waiting, &QEventLoop::quit);
        QObject::connect(reply, &QNetworkReply::readyRead, &waiting, &QEventLoop::quit);
        QObject::connect(reply, &QNetworkReply::finished, &waiting, &QEventLoop::quit);
        while (!reply->isFinished()) {
            waiting.exec();
            task.throwIfCancelled();
            const bool isTheFile = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute) == 200;
            const QByteArray bytes = reply->readAll();
            if (isTheFile && !sink({bytes.data(), std::size_t(bytes.size())}))
                return;
        }
        if (reply->error() != QNetworkReply::NoError) {
            const bool timedOut = reply->error() == QNetworkReply::OperationCanceledError;
            throw Error(address, "cannot be downloaded: " +
                                     (timedOut ? "the request timed out" : reply->errorString().toStdString()));
        }
    };
}

/// Several files may have this name, so the checksum selects one.
ByteFeed findInDirectory(const fs::path& directory, const DataFile& file, const TaskContext& task) {
    const std::string name = fs::path(file.name).filename().string();
    std::error_code error;
    fs::path different;
    for (const auto& entry :
         fs::recursive_directory_iterator(directory, fs::directory_options::skip_permission_denied, error)) {
        task.throwIfCancelled();
        const bool isPacked = entry.path().filename() == name + ".gz";
        if ((!isPacked && entry.path().filename() != name) || !entry.is_regular_file())
            continue;
        if (ByteFeed feed = makeFileFeed(entry.path(), isPacked, task); canProvideFile(file, feed))
            return feed;
        different = entry.path();
    }
    if (!different.empty())
        throw Error(different.string(), "its SHA-256 is not the catalogue's, so it is another version or corrupt");
    throw Error(directory.string(),
                error ? "cannot be searched: " + error.message() : "it has no file named " + quote(name));
}

} // namespace

fs::path getDataCacheDirectory() {
    const QString standard =
        QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/sparselens/data";
    const QString selected = qEnvironmentVariable("SPARSELENS_DATA");
    return (selected.isEmpty() ? standard : selected).toStdString();
}

fs::path fetchDataSet(const DataSet& set, const fs::path& cache, const std::string& source, const TaskContext& task) {
    if (set.files.empty())
        throw Error(set.id, "it is not downloaded from here. " + set.terms + " See " + set.page);
    const bool isMirror = source.starts_with("http://") || source.starts_with("https://");
    std::uint64_t done = 0;
    for (const DataFile& file : set.files) {
        const fs::path target = cache / set.id / file.name;
        std::error_code ignored;
        if (fs::is_regular_file(target, ignored) && canProvideFile(file, makeFileFeed(target, false, task))) {
            done += file.bytes;
            continue;
        }
        task.report("Fetching", double(done) / double(set.getBytes()));
        const std::string address =
            isMirror ? source + (source.ends_with('/') ? "" : "/") + set.id + '/' + file.name : file.url;
        const ByteFeed feed =
            isMirror || source.empty() ? makeUrlFeed(address, task) : findInDirectory(source, file, task);
        fs::create_directories(target.parent_path(), ignored);
        OutputFile output(target);
        const auto keep = [&](std::string_view bytes) {
            output.write(bytes);
            task.report("Fetching", double(done += bytes.size()) / double(set.getBytes()));
        };
        if (!canProvideFile(file, feed, keep))
            throw Error(address,
                        "its SHA-256 is not the catalogue's, so it has changed or was damaged; it was not kept");
        output.commit();
    }
    return cache / set.id;
}

} // namespace sparselens
