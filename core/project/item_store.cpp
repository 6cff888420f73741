#include "core/project/item_store.h"

#include "core/io/hash.h"
#include "core/project/file_reference.h"
#include "core/project/result_store.h"
#include "core/steps/registry.h"

#include <ctime>

namespace sparselens {
namespace {

std::vector<ItemId> getIds(SQLite::Statement rows) {
    std::vector<ItemId> ids;
    while (rows.executeStep())
        ids.push_back(rows.getColumn(0).getInt64());
    return ids;
}

/// An item's kind and settings never change, so their checksum is written once, to the state.
std::string computeStepChecksum(const std::string& kind, const std::string& settings) {
    return serializeStoredJson(computeHash(kind + ' ' + settings));
}

bool isStepIntact(Database& database, ItemId id, const std::string& kind, const std::string& settings) {
    SQLite::Statement row = database.query("SELECT value FROM state WHERE key = 'checksum/' || ?", id);
    return !row.executeStep() || row.getColumn(0).getString() == computeStepChecksum(kind, settings);
}

std::vector<FileReference> selectFiles(Database& database, ItemId id) {
    std::vector<FileReference> files;
    SQLite::Statement rows =
        database.query("SELECT relative, absolute, hash, stamp FROM file WHERE item = ? ORDER BY position", id);
    while (rows.executeStep()) {
        FileReference file{rows.getColumn(1).getString(), rows.getColumn(2).getString(), rows.getColumn(3).getString()};
        const std::string relative = rows.getColumn(0).getString();
        if (!relative.empty() && !database.getFile().empty()) {
            const auto beside = (database.getFile().parent_path() / relative).lexically_normal();
            const std::string stamp = computeStamp(beside);
            // A file of the same name beside a moved project must not shadow the unchanged original.
            if (stamp == file.stamp || (!stamp.empty() && computeStamp(file.path) != file.stamp))
                file.path = beside;
        }
        files.push_back(std::move(file));
    }
    return files;
}

} // namespace

ItemId insertItem(Database& database, const std::string& name, const Step& step, std::span<const ItemId> inputs) {
    database.execute("INSERT INTO item (name, kind, settings, created) VALUES (?, ?, ?, ?)", name, step.kind,
                     serializeStoredJson(step.settings), std::int64_t(std::time(nullptr)));
    const ItemId id = database.getConnection().getLastInsertRowid();
    database.execute("INSERT OR REPLACE INTO state VALUES ('checksum/' || ?, ?)", id,
                     computeStepChecksum(step.kind, serializeStoredJson(step.settings)));
    for (std::size_t position = 0; position < inputs.size(); ++position)
        database.execute("INSERT INTO input VALUES (?, ?, ?)", id, std::int64_t(position), inputs[position]);
    // Another window may have deleted an input.
    unmarkDeleted(database, id);
    return id;
}

void updateFiles(Database& database, const std::filesystem::path& projectFile, ItemId item,
                 std::span<const FileReference> files) {
    std::int64_t position = 0;
    for (const FileReference& file : files) {
        database.execute("INSERT OR REPLACE INTO file VALUES (?, ?, ?, ?, ?, ?)", item, position++,
                         file.path.lexically_relative(projectFile.parent_path()).generic_string(), file.path.string(),
                         file.hash, file.stamp);
    }
}

Item selectItem(Database& database, ItemId id) {
    SQLite::Statement row =
        database.query("SELECT name, kind, settings, created, note, result FROM item WHERE id = ?", id);
    if (!row.executeStep())
        throw Error("this item is no longer in the project");
    Item item;
    item.id = id;
    item.name = row.getColumn(0).getString();

    item.created = row.getColumn(3).getInt64();
    item.note = row.getColumn(4).getString();
    if (isStepIntact(database, id, row.getColumn(1).getString(), row.getColumn(2).getString())) {
        item.step = {row.getColumn(1).getString(), Json::parse(row.getColumn(2).getString())};
        item.metadata = selectMetadata(database, row.getColumn(5).getString());
        if (!item.metadata && !row.getColumn(5).isNull())
            item.damage = "its stored report fails its checksum";
    } else {
        item.step.settings = Json::object();
        item.damage = "its stored settings fail their checksum";
    }
    item.inputs = getIds(database.query("SELECT source FROM input WHERE item = ? ORDER BY position", id));
    item.files = selectFiles(database, id);
    // A project may contain kinds that only a later release knows. Their results can still be read.
    if (!item.files.empty() && findStepKind(item.step.kind))
        item.step = withFiles(item.step, item.files);

    SQLite::Statement labels = database.query("SELECT dimension, text FROM label WHERE item = ?", id);
    while (labels.executeStep())
        item.labels.emplace(labels.getColumn(0).getInt64(), labels.getColumn(1).getString());
    SQLite::Statement warningRows = database.query("SELECT value FROM state WHERE key = 'remarks/' || ?", id);
    for (const Json& storedWarning :
         warningRows.executeStep() ? Json::parse(warningRows.getColumn(0).getString()) : Json())
        item.annotations[storedWarning.at("dimension")] = {{}, storedWarning.at("tags"), storedWarning.at("note")};
    for (const auto& [dimension, label] : item.labels)
        item.annotations[dimension].label = label;
    return item;
}

void updateAnnotations(Database& database, ItemId id, const Annotations& annotations) {
    database.execute("DELETE FROM label WHERE item = ?", id);
    Json warningRows = Json::array();
    for (const auto& [dimension, annotation] : annotations) {
        if (!annotation.label.empty())
            database.execute("INSERT INTO label VALUES (?, ?, ?)", id, std::int64_t(dimension), annotation.label);
        if (!annotation.tags.empty() || !annotation.note.empty())
            warningRows.push_back({{"dimension", dimension}, {"tags", annotation.tags}, {"note", annotation.note}});
    }
    database.execute("INSERT OR REPLACE INTO state VALUES ('remarks/' || ?, ?)", id, serializeStoredJson(warningRows));
}

Catalogue selectCatalogue(Database& database, bool withDeleted) {
    Catalogue catalogue;
    for (const ItemId id : getIds(database.query("SELECT id FROM item WHERE ? OR NOT deleted", int(withDeleted))))
        catalogue.emplace(id, selectItem(database, id));
    return catalogue;
}

std::vector<ItemId> markDeleted(Database& database, ItemId id) {
    return getIds(database.query(
        "WITH RECURSIVE made(id) AS (VALUES (?) UNION SELECT item FROM input JOIN made ON source = made.id) "
        "UPDATE item SET deleted = 1 WHERE NOT deleted AND id IN made RETURNING id",
        id));
}

void unmarkDeleted(Database& database, ItemId id) {
    database.execute(
        "WITH RECURSIVE used(id) AS (VALUES (?) UNION SELECT source FROM input JOIN used ON input.item = used.id) "
        "UPDATE item SET deleted = 0 WHERE deleted AND id IN used",
        id);
}

void deleteMarkedItems(Database& database) {
    database.execute("DELETE FROM state WHERE key IN (SELECT 'remarks/' || id FROM item WHERE deleted UNION SELECT "
                     "'checksum/' || id FROM item WHERE deleted)");
    if (database.execute("DELETE FROM item WHERE deleted") > 0)
        deleteUnusedResults(database);
}

} // namespace sparselens
