#include "tests/support/test.h"

#include "core/base/error.h"

#include <QApplication>

#include <fstream>
#include <iostream>
#include <map>

namespace sparselens::test {
namespace {

constexpr int skippedExitCode = 77;
bool lackedRealData = false;

auto& getTestsByName() {
    static std::map<std::string, QObject* (*)()> tests;
    return tests;
}

} // namespace

bool registerTest(const char* file, QObject* (*make)()) {
    return getTestsByName().emplace(std::filesystem::path(file).stem().string(), make).second;
}

std::filesystem::path getRealDataPath(const std::string& relative) {
    return std::filesystem::path(qgetenv("SPARSELENS_TEST_DATA").toStdString()) / relative;
}

bool hasRealData() {
    lackedRealData = qEnvironmentVariableIsEmpty("SPARSELENS_TEST_DATA");
    return !lackedRealData;
}

std::filesystem::path getFixturePath(const std::string& relative) {
    return std::filesystem::path(SPARSELENS_TESTS_DIR) / relative;
}

QString captureError(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
    return "no error";
}

std::string readFileContents(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
}

std::filesystem::path TemporaryDirectory::getPath(const std::string& name) const {
    return std::filesystem::path(directory_.path().toStdString()) / name;
}

std::filesystem::path TemporaryDirectory::write(const std::string& name, std::string_view bytes) const {
    std::ofstream(getPath(name), std::ios::binary) << bytes;
    return getPath(name);
}

} // namespace sparselens::test

/// Usage: test_<directory> <file name without .cpp> [Qt Test's arguments]
int main(int argc, char** argv) {
    using namespace sparselens::test;
    if (argc < 2 || !getTestsByName().contains(argv[1])) {
        std::cerr << "Name one of these tests:\n";
        for (const auto& entry : getTestsByName())
            std::cerr << "  " << entry.first << '\n';
        return 2;
    }

    // Tests never access the user's settings, projects or cache, and property tests are seeded.
    const TemporaryDirectory homeDirectory;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
        qputenv(variable, homeDirectory.getPath(variable).c_str());
    qputenv("XDG_RUNTIME_DIR", homeDirectory.getPath().c_str());
    for (const auto& [variable, value] : {std::pair{"RC_PARAMS", "seed=1"}, {"QT_QPA_PLATFORM", "offscreen"}}) {
        if (!qEnvironmentVariableIsSet(variable))
            qputenv(variable, value);
    }

    const QApplication application(argc, argv);
    const std::unique_ptr<QObject> test(getTestsByName().at(argv[1])());
    if (QTest::qExec(test.get(), argc - 1, argv + 1) != 0)
        return 1;
    return lackedRealData ? skippedExitCode : 0;
}
