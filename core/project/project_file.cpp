#include "core/project/project_file.h"

#include "core/io/bytes/output.h"
#include "core/project/item_store.h"

#include <fmt/chrono.h>
#include <sqlite3.h>

#include <random>

namespace sparselens {
namespace {

namespace fs = std::filesystem;

/// Translates exceptions from SQLite, the file system or corrupt contents into a user-facing Error.
template <class Action>
void explainFailures(const fs::path& file, Action action) {
    const std::string name = file.empty() ? "the project" : file.string();
    try {
        action();
    } catch (const SQLite::Exception& error) {
        throw Error(name, error.what());
    } catch (const fs::filesystem_error& error) {
        throw Error(name, error.code().message());
    } catch (const Json::exception& error) {
        throw Error(name, std::string("the project is damaged: ") + error.what());
    } catch (const std::logic_error& error) {
        throw Error(name, std::string("the project is damaged: ") + error.what());
    }
}

/// Why the storage rejected a change; empty if the change itself is invalid.
std::string getRefusalCause(const SQLite::Exception& error) {
    if (error.getExtendedErrorCode() == SQLITE_READONLY_DBMOVED)
        return "it was moved or removed";
    switch (error.getErrorCode() & 0xff) {
    case SQLITE_FULL:
        return "the disk is full";
    case SQLITE_IOERR:
        return "the disk is full, over its quota or failing";
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
    case SQLITE_PERM:
        return "it or its directory is read-only";
    case SQLITE_BUSY:
        return "another program keeps it locked";
    default:
        return {};
    }
}

void transact(Database& database, SQLite::TransactionBehavior behavior, const ProjectFile::Work& work) {
    SQLite::Transaction transaction(database.getConnection(), behavior);
    work(database);
    transaction.commit();
}

/// Copies a project, with its relative paths rebased on `home`.
void copyProject(Database& source, Database& copy, const fs::path& homeDirectory) {
    copy.copyFrom(source);
    transact(copy, SQLite::TransactionBehavior::IMMEDIATE, [&](Database&) {
        for (const auto& [id, item] : selectCatalogue(source, true))
            updateFiles(copy, homeDirectory, id, item.files);
    });
}

} // namespace

ProjectFile::ProjectFile(fs::path untitledDirectory)
    : untitledDirectory_(std::move(untitledDirectory)), database_(std::make_unique<Database>()) {}

ProjectFile::ProjectFile(const fs::path& file, fs::path untitledDirectory)
    : untitledDirectory_(std::move(untitledDirectory)) {
    explainFailures(file, [&] { database_ = std::make_unique<Database>(file, Database::Mode::Open); });
}

void ProjectFile::read(const Work& work) {
    const std::scoped_lock lock(mutex_);
    explainFailures(database_->getFile(), [&] { transact(*database_, SQLite::TransactionBehavior::DEFERRED, work); });
}

void ProjectFile::write(const Work& work) {
    const std::scoped_lock lock(mutex_);
    explainFailures(database_->getFile(), [&] {
        if (database_->getFile().empty() && trouble_.empty() && !untitledDirectory_.empty())
            moveToUntitledFile();
        while (true) {
            try {
                transact(*database_, SQLite::TransactionBehavior::IMMEDIATE, work);
                return;
            } catch (const SQLite::Exception& error) {
                const std::string cause = getRefusalCause(error);
                if (cause.empty() || database_->getFile().empty())
                    throw;
                if (trouble_.empty())
                    trouble_ = database_->getFile().string() + " cannot be written, because " + cause;
            }
            if (isUntitled() || untitledDirectory_.empty())
                moveToMemory();
            else
                moveToUntitledFile();
        }
    });
}

void ProjectFile::writeIfPossible(const Work& work) {
    const std::scoped_lock lock(mutex_);
    try {
        transact(*database_, SQLite::TransactionBehavior::IMMEDIATE, work);
    } catch (const SQLite::Exception&) {
        return;
    }
}

bool ProjectFile::isUntitled() const {
    std::error_code error;
    return database_->getFile().empty() ||
           fs::equivalent(database_->getFile().parent_path(), untitledDirectory_, error);
}

void ProjectFile::moveToUntitledFile() {
    const fs::path file =
        untitledDirectory_ / fmt::format("{:%Y-%m-%d-%H%M%S}-{:08x}{}", fmt::localtime(std::time(nullptr)),
                                         std::random_device()(), projectExtension);
    try {
        std::error_code ignored;
        fs::create_directories(untitledDirectory_, ignored);
        saveCopy(file, {});
        database_ = std::make_unique<Database>(file, Database::Mode::Open);
    } catch (const Error& error) {
        if (trouble_.empty())
            trouble_ = error.what();
        moveToMemory();
    }
}

void ProjectFile::moveToMemory() {
    auto memory = std::make_unique<Database>();
    copyProject(*database_, *memory, {});
    database_ = std::move(memory);
}

void ProjectFile::saveCopy(const fs::path& file, const Work& finish) {
    const std::scoped_lock lock(mutex_);
    explainFailures(file, [&] {
        // Opening it rejects a file that is not a project, and rolls back a journal that would corrupt the new file.
        if (fs::exists(file) && !fs::is_empty(file) && Database(file, Database::Mode::Open).isShared())
            throw Error(file.string(), "this project is open, so it cannot be replaced; choose another name");
        OutputFile output(file);
        output.close();
        {
            Database copy(output.getDraftPath(), Database::Mode::Create);
            copy.getConnection().exec("PRAGMA journal_mode = MEMORY");
            copyProject(*database_, copy, fs::absolute(file).lexically_normal());
            if (finish)
                transact(copy, SQLite::TransactionBehavior::IMMEDIATE, finish);
        }
        fs::remove(file.string() + "-journal");
        output.commit();
    });
}

void ProjectFile::saveAs(const fs::path& file) {
    const std::scoped_lock lock(mutex_);
    if (std::error_code error; fs::equivalent(file, database_->getFile(), error))
        return;
    saveCopy(file, {});
    explainFailures(file, [&] {
        auto saved = std::make_unique<Database>(file, Database::Mode::Open);
        discardIfUntitled();
        database_ = std::move(saved);
    });
    trouble_.clear();
}

void ProjectFile::discardIfUntitled() {
    const std::scoped_lock lock(mutex_);
    if (std::error_code ignored; isUntitled() && !database_->isShared())
        fs::remove(std::exchange(database_, std::make_unique<Database>())->getFile(), ignored);
}

ProjectStorage ProjectFile::getStorage() {
    const std::scoped_lock lock(mutex_);
    return {database_->getFile(), isUntitled(), database_->isShared(), trouble_};
}

} // namespace sparselens
