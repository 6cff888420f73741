#pragma once

#include "core/base/system.h"
#include "core/schema/step.h"

#include <SQLiteCpp/SQLiteCpp.h>

namespace sparselens {

/// Increment it with any schema change, and upgrade older files when they are opened.
inline constexpr int projectFormatVersion = 1;

/// The connection to a project's file. It throws SQLite::Exception, which Project translates into a user-facing Error.
class Database {
public:
    enum class Mode { Open, Create };

    /// An empty project in memory.
    Database();
    /// Throws Error, having written nothing, for a file that is not a project or is of a newer format.
    Database(const std::filesystem::path& file, Mode mode);

    SQLite::Database& getConnection() { return *sql_; }
    /// Empty for an in-memory database.
    [[nodiscard]] const std::filesystem::path& getFile() const { return file_; }
    /// Whether another window or process has the project open.
    [[nodiscard]] bool isShared() const;

    void copyFrom(Database& source);

    /// A statement with its parameters bound.
    template <class... Values>
    SQLite::Statement query(const char* text, const Values&... values) {
        SQLite::Statement statement(*sql_, text);
        [[maybe_unused]] int index = 0;
        (statement.bind(++index, values), ...);
        return statement;
    }

    /// Returns the number of rows changed.
    template <class... Values>
    int execute(const char* text, const Values&... values) {
        return query(text, values...).exec();
    }

private:
    void checkFormat();

    std::filesystem::path file_;
    /// Closed after `sql_`, because closing any descriptor of a file drops the locks that SQLite holds on it.
    std::optional<SystemFile> presence_;
    std::optional<SQLite::Database> sql_;
};

/// JSON as it is stored. Bytes that are not UTF-8 become U+FFFD.
std::string serializeStoredJson(const Json& value);

} // namespace sparselens
