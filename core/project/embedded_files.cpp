#include "core/project/embedded_files.h"

#include "core/io/bytes/input_stream.h"
#include "core/io/bytes/output.h"
#include "core/io/hash.h"
#include "core/project/array_store.h"
#include "core/project/file_reference.h"

namespace sparselens {
namespace {

namespace fs = std::filesystem;

/// `original` below `root`. An absolute path in normal form has no "..", so the result cannot leave `root`.
fs::path appendOriginalPath(const fs::path& root, const fs::path& original) {
    return root / (fs::path("/") / original).lexically_normal().relative_path();
}

} // namespace

void forEachStateFile(Json& state, const std::function<void(Json&)>& visit) {
    if (!state.is_structured())
        return;
    for (const auto& member : state.items()) {
        if (member.key() != "input_files") {
            forEachStateFile(member.value(), visit);
            continue;
        }
        for (Json& path : member.value()) { // Iterating over a JSON string yields the string itself.
            if (path.is_string())
                visit(path);
        }
    }
}

void embedFiles(Database& database, std::span<const fs::path> paths, const TaskContext& task) {
    database.execute("DELETE FROM result WHERE key = ?", embeddedFilesKey);
    database.execute("INSERT INTO result VALUES (?, '{}', '[]', 1)", embeddedFilesKey);
    ArrayStore arrays(database, embeddedFilesKey);
    Json layout = Json::array();
    for (const fs::path& path : paths) {
        const std::string bytes = InputStream::fromFile(path).take(UINT64_MAX, task);
        const std::string hash = computeHash(bytes);
        arrays.writeBytes(hash, std::as_bytes(std::span(bytes)));
        layout.push_back({{"path", path}, {"hash", hash}});
    }
    database.execute("UPDATE result SET layout = ? WHERE key = ?", serializeStoredJson(layout), embeddedFilesKey);
}

ExtractedFiles::ExtractedFiles(Database& database, const fs::path& parent) {
    SQLite::Statement row = database.query("SELECT layout FROM result WHERE key = ?", embeddedFilesKey);
    if (!row.executeStep())
        return;
    const std::string layout = row.getColumn(0).getString();
    std::vector<FileReference> originals;
    for (const Json& file : Json::parse(layout))
        originals.push_back({file.at("path"), file.at("hash"), {}});

    root_ = parent / computeHash(layout);
    for (const FileReference& original : originals) {
        FileReference file{appendOriginalPath(root_, original.path), original.hash, {}};
        if (getStatus(file) != FileStatus::Unchanged) {
            const std::vector<char> bytes = ArrayStore(database, embeddedFilesKey).readBytes(file.hash);
            fs::create_directories(file.path.parent_path());
            writeFile(file.path, {bytes.data(), bytes.size()});
        }
        files_[file.path] = makeFileReference(file.path);
    }
}

fs::path ExtractedFiles::findCounterpart(const fs::path& path) const {
    // Items that were added to the portable copy refer to the files by their extracted paths on another machine.
    const auto rootName = std::ranges::find(path, root_.filename());
    const fs::path original = rootName == path.end()
                                  ? path
                                  : std::ranges::fold_left(std::next(rootName), path.end(), fs::path(), std::divides());
    const fs::path counterpart = appendOriginalPath(root_, original);
    return !files_.empty() && !computeStamp(counterpart).empty() ? counterpart : fs::path();
}

void ExtractedFiles::redirect(Item& item) const {
    bool isRedirected = false;
    for (FileReference& file : item.files) {
        const auto extracted = files_.find(findCounterpart(file.path));
        if (extracted != files_.end() && extracted->second.hash == file.hash && computeStamp(file.path) != file.stamp) {
            file = extracted->second;
            isRedirected = true;
        }
    }
    if (isRedirected && item.damage.empty())
        item.step = withFiles(item.step, item.files);
}

void ExtractedFiles::redirect(Json& state) const {
    forEachStateFile(state, [this](Json& path) {
        if (const fs::path counterpart = findCounterpart(path); !counterpart.empty() && computeStamp(path).empty())
            path = counterpart;
    });
}

} // namespace sparselens
