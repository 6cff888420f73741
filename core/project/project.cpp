#include "core/project/project.h"

#include "core/io/benchmarks/read_rdms.h"
#include "core/io/hash.h"
#include "core/io/members.h"
#include "core/project/earlier_readings.h"
#include "core/project/embedded_files.h"
#include "core/project/file_reference.h"
#include "core/project/item_store.h"
#include "core/project/project_file.h"
#include "core/project/result_cache.h"
#include "core/project/result_store.h"
#include "core/steps/load/load_step.h"
#include "core/steps/registry.h"

#include <chrono>
#include <ranges>
#include <set>

namespace sparselens {
namespace {

/// The key depends on the files' contents, not on their paths. Names are not part of it.
std::string getKey(const Step& step, std::vector<FileReference> files, const std::vector<std::string>& inputKeys) {
    for (FileReference& file : files)
        file.path = file.hash;
    return computeHash(serializeStoredJson(
        Json::array({step.kind, getStepKind(step.kind).version, withFiles(step, files).settings, inputKeys})));
}

bool isKeptInSourceFile(const Item& item, const Result& result) {
    return item.inputs.empty() && !item.files.empty() && result.vectors && !result.model &&
           (result.vectors->getDiskRows() || getMemory(*result.vectors) > maxEmbeddedInputBytes);
}

/// Present in the state once setState() has stored something that the user entered, such as a word list.
constexpr const char* editedKey = "edited";

/// Whether the project has at most one loaded file, which does not justify keeping an untitled project.
bool holdsNoWork(const Catalogue& catalogue) {
    return catalogue.size() <= 1 && std::ranges::all_of(catalogue, [](const auto& entry) {
               const Item& item = entry.second;
               return item.inputs.empty() && !item.files.empty() && item.note.empty() && item.annotations.empty();
           });
}

Error makeDamageError(const ProjectStorage& storage, const Item& item) {
    return {storage.file.string(), quote(item.name), "the item is damaged: " + item.damage};
}

ResultPtr reread(const Item& item, const TaskContext& task) {
    for (const FileReference& file : item.files) {
        if (computeStamp(file.path).empty())
            throw Error(file.path.string(), "the file was moved or removed; locate it to use these vectors again");
    }
    // Release 0.1.0 stored dense files with many zeros as sparse, and the item keeps its stored representation.
    LoadSettings settings = parseLoadSettings(item.step.settings);
    settings.options.storage = item.metadata->sparse ? Storage::Sparse : Storage::Dense;
    settings.options.verify = false; // The hash of the vectors is compared below.
    std::exception_ptr firstError;
    const auto tryReading = [&](const ReadOptions& options) -> ResultPtr {
        try {
            const ResultPtr result = runStep(loadStep({settings.path, options}), {}, task);
            return computeHash(*result->vectors) == item.metadata->contentHash ? result : nullptr;
        } catch (const Error&) {
            firstError = firstError ? firstError : std::current_exception();
            return nullptr;
        }
    };
    if (ResultPtr result = tryReading(settings.options))
        return result;
    if (getStatus(item.files.front(), task) == FileStatus::Unchanged) {
        for (const ReadOptions& options : listEarlierReadings(settings, item.metadata->dimensions, task)) {
            if (ResultPtr result = tryReading(options))
                return result;
        }
    }
    if (firstError)
        std::rethrow_exception(firstError);
    throw Error(item.files.front().path.string(),
                "the file has changed since it was added; locate the original, or open this one as new vectors");
}

bool hasOtherResult(Database& database, ItemId id, const std::string& key) {
    return database.query("SELECT 1 FROM item WHERE id = ? AND result != ?", id, key).executeStep();
}

/// For a damaged result that is replaced by another, whose dimensions cannot be matched with the lost ones.
void moveAnnotationsToNote(Database& database, const Item& item) {
    if (item.annotations.empty())
        return;
    std::string note = item.note + (item.note.empty() ? "" : "\n") + "Labels of the earlier, damaged result:";
    for (const auto& [dimension, annotation] : item.annotations) {
        note += "\n" + std::to_string(dimension) + ":";
        for (const std::string& text : {annotation.label, annotation.tags, annotation.note})
            note += text.empty() ? "" : " " + text;
    }
    database.execute("UPDATE item SET note = ? WHERE id = ?", note, item.id);
    updateAnnotations(database, item.id, {});
}

ProjectFile::Work makeStateChange(const std::string& key, const Json& value) {
    return [&](Database& database) {
        if (value.is_null())
            database.execute("DELETE FROM state WHERE key = ?", key);
        else
            database.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", key, serializeStoredJson(value));
    };
}

} // namespace

Project::Project(const std::filesystem::path& untitledDirectory)
    : file_(std::make_unique<ProjectFile>(untitledDirectory)), cache_(std::make_unique<ResultCache>()),
      extracted_(std::make_unique<ExtractedFiles>()) {}

Project::Project(const std::filesystem::path& file, const std::filesystem::path& untitledDirectory)
    : file_(std::make_unique<ProjectFile>(file, untitledDirectory)), cache_(std::make_unique<ResultCache>()),
      extracted_(std::make_unique<ExtractedFiles>()) {
    if (untitledDirectory.empty())
        return;
    try {
        file_->read([&](Database& database) { *extracted_ = ExtractedFiles(database, untitledDirectory / "files"); });
    } catch (const Error&) {
        return; // The results are readable without their input files, which then show as missing.
    }
}

Project::~Project() {
    try {
        close();
    } catch (const Error&) {
        return; // Cleanup is left to the next connection.
    }
}

void Project::close() {
    file_->writeIfPossible([](Database& database) {
        if (!database.isShared())
            deleteMarkedItems(database);
    });
    if (getStorage().untitled && holdsNoWork(getCatalogue()) && !getState().contains(editedKey))
        file_->discardIfUntitled();
}

ProjectStorage Project::getStorage() {
    return file_->getStorage();
}

Catalogue Project::getCatalogue() {
    Catalogue catalogue;
    file_->read([&](Database& database) { catalogue = selectCatalogue(database); });
    for (auto& entry : catalogue)
        extracted_->redirect(entry.second);
    return catalogue;
}

Item Project::getItem(ItemId id) {
    Item found;
    file_->read([&](Database& database) { found = selectItem(database, id); });
    extracted_->redirect(found);
    return found;
}

ItemId Project::add(const std::string& name, const Step& step, std::span<const ItemId> inputs) {
    const std::vector<FileReference> files = listInputReferences(step);
    ItemId id = 0;
    file_->write([&](Database& database) {
        id = insertItem(database, name, step, inputs);
        updateFiles(database, database.getFile(), id, files);
    });
    return id;
}

bool Project::run(ItemId id, const TaskContext& task, const FitExecution& execution) {
    Item target = getItem(id);
    if (target.metadata)
        return false;
    if (target.step.kind.empty())
        throw makeDamageError(getStorage(), target);
    for (FileReference& file : target.files)
        file = makeFileReference(file.path, task);
    std::vector<std::string> inputKeys;
    for (const ItemId input : target.inputs) {
        run(input, task, execution);
        inputKeys.push_back(getItem(input).metadata.value().key);
    }
    const std::string key = getKey(target.step, target.files, inputKeys);

    bool known = false;
    file_->read([&](Database& database) { known = selectMetadata(database, key).has_value(); });
    ResultPtr computed;
    std::chrono::duration<double> elapsed{};
    if (!known) {
        std::vector<Input> inputs;
        inputs.reserve(target.inputs.size());
        for (const ItemId input : target.inputs)
            inputs.push_back({getItem(input).name, getResult(input, task)});
        const auto start = std::chrono::steady_clock::now();
        computed = cache_->get(key, [&] { return runStep(target.step, inputs, task, execution); });
        elapsed = std::chrono::steady_clock::now() - start;
    }

    // From here on cancellation is ignored: a finished result is stored.
    file_->write([&](Database& database) {
        if (computed) {
            insertMetadata(database, key, *computed, elapsed.count());
            if (!isKeptInSourceFile(target, *computed))
                embedResult(database, key, *computed);
        }
        updateFiles(database, database.getFile(), id, target.files);
        if (hasOtherResult(database, id, key))
            moveAnnotationsToNote(database, target);
        database.execute("UPDATE item SET result = ? WHERE id = ?", key, id);
    });
    return !known;
}

ResultPtr Project::getResult(ItemId id, const TaskContext& task) {
    const Item found = getItem(id);
    if (!found.damage.empty())
        throw makeDamageError(getStorage(), found);
    if (!found.metadata)
        throw Error(found.name, "it has not been computed yet");
    return cache_->get(found.metadata->key, [&] {
        if (!found.metadata->embedded)
            return reread(found, task);
        Result stored;
        file_->read(
            [&](Database& database) { stored = selectResult(database, found.metadata->key, found.step.settings); });
        return std::make_shared<const Result>(std::move(stored));
    });
}

void Project::rename(ItemId id, const std::string& name) {
    file_->write([&](Database& database) { database.execute("UPDATE item SET name = ? WHERE id = ?", name, id); });
}

void Project::setNote(ItemId id, const std::string& note) {
    file_->write([&](Database& database) { database.execute("UPDATE item SET note = ? WHERE id = ?", note, id); });
}

void Project::setLabel(ItemId id, std::size_t dimension, const std::string& text) {
    file_->write([&](Database& database) {
        if (text.empty())
            database.execute("DELETE FROM label WHERE item = ? AND dimension = ?", id, std::int64_t(dimension));
        else
            database.execute("INSERT OR REPLACE INTO label VALUES (?, ?, ?)", id, std::int64_t(dimension), text);
    });
}

void Project::setAnnotations(ItemId id, const Annotations& annotations) {
    file_->write([&](Database& database) { updateAnnotations(database, id, annotations); });
}

std::vector<ItemId> Project::remove(ItemId id) {
    std::vector<ItemId> removed;
    file_->write([&](Database& database) { removed = markDeleted(database, id); });
    return removed;
}

void Project::restore(std::span<const ItemId> ids) {
    file_->write([&](Database& database) {
        for (const ItemId id : ids)
            unmarkDeleted(database, id);
    });
}

void Project::relocate(ItemId id, std::size_t file, const std::filesystem::path& path, const TaskContext& task) {
    std::vector<FileReference> files = getItem(id).files;
    const FileReference found = makeFileReference(path, task);
    if (!files.at(file).hash.empty() && found.hash != files[file].hash) {
        throw Error(path.string(), "its contents differ from those of " + files[file].path.filename().string() +
                                       " when it was added; open it as new vectors instead");
    }
    files[file] = found;
    file_->write([&](Database& database) { updateFiles(database, database.getFile(), id, files); });
}

std::map<std::string, Json> Project::getState() {
    std::map<std::string, Json> state;
    file_->read([&](Database& database) {
        for (SQLite::Statement rows = database.query("SELECT key, value FROM state WHERE key NOT GLOB 'checksum/*'");
             rows.executeStep();)
            state[rows.getColumn(0).getString()] = Json::parse(rows.getColumn(1).getString());
    });
    for (auto& entry : state)
        extracted_->redirect(entry.second);
    return state;
}

void Project::setState(const std::string& key, const Json& value) {
    file_->write([&](Database& database) {
        makeStateChange(key, value)(database);
        makeStateChange(editedKey, true)(database);
    });
}

void Project::setViewState(const std::string& key, const Json& value) {
    file_->writeIfPossible(makeStateChange(key, value));
}

void Project::saveAs(const std::filesystem::path& file) {
    file_->saveAs(file);
}

std::vector<std::filesystem::path> Project::savePortableCopy(const std::filesystem::path& file,
                                                             const TaskContext& task) {
    const Catalogue items = getCatalogue();
    std::map<std::string, ResultPtr> referenced;
    std::set<std::filesystem::path> inputFiles;
    std::set<std::filesystem::path> missingFiles;
    for (const auto& [id, source] : items) {
        if (source.metadata && !source.metadata->embedded)
            referenced[source.metadata->key] = getResult(id, task);
        // The result of a load step is all that later steps need of its files.
        if (!source.metadata || source.step.kind == loadKind.name)
            continue;
        for (const FileReference& input : source.files)
            (getStatus(input, task) == FileStatus::Unchanged ? inputFiles : missingFiles).insert(input.path);
    }
    std::map<std::string, Json> values = getState();
    for (auto& entry : values) {
        forEachStateFile(entry.second, [&](const Json& path) {
            for (const std::filesystem::path& input : expandDirectories(std::array{path.get<std::filesystem::path>()}))
                (computeStamp(input).empty() ? missingFiles : inputFiles).insert(input);
        });
    }

    task.report("Writing", std::nullopt);
    file_->saveCopy(file, [&](Database& copy) {
        for (const auto& [key, vectors] : referenced) {
            task.throwIfCancelled();
            embedResult(copy, key, *vectors);
        }
        // Files are embedded under their current paths, which differ from the stored ones if they were extracted.
        for (const auto& [id, source] : items)
            updateFiles(copy, std::filesystem::absolute(file).lexically_normal(), id, source.files);
        for (const auto& [key, value] : values)
            makeStateChange(key, value)(copy);
        embedFiles(copy, std::ranges::to<std::vector>(inputFiles), task);
        deleteMarkedItems(copy);
        deleteUnusedResults(copy);
    });
    return std::ranges::to<std::vector>(missingFiles);
}

OutputGuard Project::makeOutputGuard() {
    OutputGuard guard;
    guard.addInput(getStorage().file);
    for (const auto& entry : getCatalogue()) {
        for (const FileReference& file : entry.second.files)
            guard.addInput(file.path);
    }
    for (auto& entry : getState())
        forEachStateFile(entry.second, [&](const Json& path) { guard.addInput(path); });
    return guard;
}

} // namespace sparselens
