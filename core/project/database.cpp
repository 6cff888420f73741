#include "core/project/database.h"

#include <SQLiteCpp/Backup.h>
#include <fmt/format.h>
#include <sqlite3.h>

namespace sparselens {
namespace {

constexpr int applicationId = 0x534c4e53; // "SLNS"
/// The busy timeout is long because another window may be storing a large model.
constexpr int busyMilliseconds = 60'000;

// docs/window.md explains the tables.
constexpr const char* schema = R"(
CREATE TABLE result (key TEXT PRIMARY KEY, outline TEXT NOT NULL, layout TEXT NOT NULL, embedded INTEGER NOT NULL);
CREATE TABLE chunk (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);
CREATE TABLE piece (result TEXT NOT NULL REFERENCES result ON DELETE CASCADE, name TEXT NOT NULL,
                    position INTEGER NOT NULL, chunk TEXT NOT NULL, PRIMARY KEY (result, name, position)) WITHOUT ROWID;
CREATE TABLE item (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, kind TEXT NOT NULL, settings TEXT NOT NULL,
                   created INTEGER NOT NULL, result TEXT REFERENCES result, note TEXT NOT NULL DEFAULT '',
                   deleted INTEGER NOT NULL DEFAULT 0);
CREATE TABLE input (item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE, position INTEGER NOT NULL,
                    source INTEGER NOT NULL REFERENCES item, PRIMARY KEY (item, position)) WITHOUT ROWID;
CREATE TABLE file (item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE, position INTEGER NOT NULL,
                   relative TEXT NOT NULL, absolute TEXT NOT NULL, hash TEXT NOT NULL, stamp TEXT NOT NULL,
                   PRIMARY KEY (item, position)) WITHOUT ROWID;
CREATE TABLE label (item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE, dimension INTEGER NOT NULL,
                    text TEXT NOT NULL, PRIMARY KEY (item, dimension)) WITHOUT ROWID;
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
)";

void createSchema(SQLite::Database& sql) {
    sql.exec("PRAGMA auto_vacuum = FULL");
    SQLite::Transaction transaction(sql, SQLite::TransactionBehavior::IMMEDIATE);
    sql.exec(schema);
    sql.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", applicationId, projectFormatVersion));
    transaction.commit();
}

} // namespace

Database::Database() : sql_(std::in_place, ":memory:", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE) {
    sql_->exec("PRAGMA foreign_keys = ON");
    createSchema(*sql_);
}

Database::Database(const std::filesystem::path& file, Mode mode)
    : file_(std::filesystem::absolute(file).lexically_normal()) {
    if (mode == Mode::Open && !std::filesystem::is_regular_file(file_))
        throw Error(file.string(), "there is no such project file");
    sql_.emplace(file_.string(), SQLite::OPEN_READWRITE | (mode == Mode::Create ? SQLite::OPEN_CREATE : 0),
                 busyMilliseconds);
    // The default rollback journal keeps a project in one file, and works on network drives.
    sql_->exec("PRAGMA foreign_keys = ON");
    if (mode == Mode::Create)
        createSchema(*sql_);
    checkFormat();

    presence_.emplace(file_).markInUse();
}

void Database::checkFormat() {
    int id = 0;
    try {
        id = sql_->execAndGet("PRAGMA application_id").getInt();
    } catch (const SQLite::Exception& error) {
        if (error.getErrorCode() != SQLITE_NOTADB)
            throw;
    }
    if (id != applicationId)
        throw Error(file_.string(), "this is not a Sparselens project");
    if (const int format = sql_->execAndGet("PRAGMA user_version").getInt(); format > projectFormatVersion) {
        throw Error(file_.string(), fmt::format("a newer Sparselens saved this project in format {}, and this release "
                                                "reads up to {}. Update Sparselens to open it; the file is untouched",
                                                format, projectFormatVersion));
    }
}

bool Database::isShared() const {
    return presence_ && presence_->isUsedElsewhere();
}

void Database::copyFrom(Database& source) {
    SQLite::Backup backup(*sql_, source.getConnection());
    if (const int status = backup.executeStep(); status != SQLITE_DONE)
        throw SQLite::Exception(sqlite3_errstr(status), status);
}

std::string serializeStoredJson(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace sparselens
