#pragma once

#include <QTemporaryDir>
#include <QTest>

#include <filesystem>
#include <functional>
#include <string>

namespace sparselens::test {

bool registerTest(const char* file, QObject* (*make)());

/// A path below the directory that SPARSELENS_TEST_DATA names. Call REQUIRE_REAL_DATA() first.
std::filesystem::path getRealDataPath(const std::string& relative);
/// False without SPARSELENS_TEST_DATA. CTest then shows the file as skipped, unless something in it fails.
bool hasRealData();

/// A file that is committed below tests/.
std::filesystem::path getFixturePath(const std::string& relative);

/// The message of the Error that `action` throws, or "no error".
QString captureError(const std::function<void()>& action);

std::string readFileContents(const std::filesystem::path& file);

/// A directory that is removed when this object is destroyed.
class TemporaryDirectory {
public:
    [[nodiscard]] std::filesystem::path getPath(const std::string& name = {}) const;
    /// Returns the file's path.
    std::filesystem::path write(const std::string& name, std::string_view bytes) const;

private:
    QTemporaryDir directory_;
};

} // namespace sparselens::test

#define SPARSELENS_TEST(Class)                                                                                         \
    static const bool registered##Class =                                                                              \
        sparselens::test::registerTest(__FILE__, []() -> QObject* { return new (Class); });

#define REQUIRE_REAL_DATA()                                                                                            \
    if (!sparselens::test::hasRealData())                                                                              \
    QSKIP("SPARSELENS_TEST_DATA is not set")

/// Fails, showing the text, unless the QString `text` contains `part`.
#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString& visibleText = (text);                                                                           \
        QVERIFY2(visibleText.contains(part), qPrintable(visibleText));                                                 \
    } while (false)

#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        const double visibleValue = (actual);                                                                          \
        QVERIFY2(qAbs(visibleValue - (expected)) <= (tolerance), qPrintable(QString::number(visibleValue, 'g', 9)));   \
    } while (false)
