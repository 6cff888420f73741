#include "core/project/project.h"
#include "tests/app/program.h"

#include <QDir>
#include <QRegularExpression>

using namespace sparselens;
using namespace sparselens::test;

/// Commands, options, JSON fields, study files and cache keys stay as tests/fixtures/golden records them.
class GoldenTest : public QObject {
    Q_OBJECT
    const TemporaryDirectory temporaryDirectory_;

    /// The lines of a file in fixtures/golden, split at ": ".
    static QList<std::pair<QString, QString>> readGolden(const std::string& name) {
        QList<std::pair<QString, QString>> entries;
        for (const QString& line : QString::fromStdString(readFileContents(getFixturePath("fixtures/golden/" + name)))
                                       .split('\n', Qt::SkipEmptyParts))
            entries.emplace_back(line.section(": ", 0, 0), line.section(": ", 1));
        if (entries.empty())
            throw std::runtime_error(name + " is empty");
        return entries;
    }

private slots:
    void initTestCase() {
        std::filesystem::copy(getFixturePath("fixtures/release-0.1.0"), temporaryDirectory_.getPath(),
                              std::filesystem::copy_options::recursive);
        std::filesystem::copy(getFixturePath("fixtures/golden/settings.toml"), temporaryDirectory_.getPath());
        std::filesystem::current_path(temporaryDirectory_.getPath());
    }

    void cleanupTestCase() { QDir::setCurrent(QDir::rootPath()); }

    void keepsEveryOption() {
        for (const auto& [command, options] : readGolden("options.txt")) {
            const QString help = runCommandLine(command + " --help").output;
            for (const QString& option : options.split(' '))
                QVERIFY2(help.contains(QRegularExpression("\n  (\\S+,)?" + option + "[ ,\n]")),
                         qPrintable(command + ' ' + option));
        }
    }

    void keepsEveryJsonField() {
        for (const auto& [command, pointers] : readGolden("json-fields.txt")) {
            const ProgramRun run = runCommandLine(command + " --json");
            QVERIFY2(run.status == 0, qPrintable(command + ": " + run.errors));
            const Json output = run.parseJson();
            for (const QString& pointer : pointers.split('|'))
                QVERIFY2(output.contains(Json::json_pointer(pointer.toStdString())),
                         qPrintable(command + ' ' + pointer));
        }
    }

    void keepsEveryCacheKey() {
        QMap<QString, QString> keys;
        for (const QString study : {"study.toml", "settings.toml"}) {
            const ProgramRun run = runCommandLine("run " + study + " -o " + study + "-out");
            QVERIFY2(run.status == 0, qPrintable(run.errors));
            for (const auto& [id, item] : Project(study.toStdString() + "-out/results.slens", {}).getCatalogue())
                keys[study + ' ' + item.name.c_str()] = item.metadata->key.c_str();
        }
        for (const auto& [step, key] : readGolden("cache-keys.txt"))
            QCOMPARE(step + ": " + keys.value(step), step + ": " + key);
    }
};

SPARSELENS_TEST(GoldenTest)
#include "golden_test.moc"
