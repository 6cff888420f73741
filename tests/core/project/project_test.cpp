#include "core/io/hash.h"
#include "core/project/file_reference.h"
#include "core/project/lineage.h"
#include "core/project/result_store.h"
#include "core/steps/registry.h"
#include "tests/core/project/sample_project.h"

using namespace sparselens;
using namespace sparselens::test;
namespace fs = std::filesystem;

class ProjectTest : public QObject {
    Q_OBJECT
    std::optional<TemporaryDirectory> temporaryDirectory;
    fs::path file;
    const ItemId vectors = 1;
    const ItemId model = 2;

    Project reopen() { return {file, temporaryDirectory->getPath("untitled")}; }

private slots:
    void init() {
        temporaryDirectory.emplace();
        file = temporaryDirectory->getPath("study.slens");
        Project project(temporaryDirectory->getPath("untitled"));
        addAndRun(project, "vectors", loadStep({temporaryDirectory->write("it's.txt", makeRandomVectors(40, 8))}));
        addAndRun(project, "model", makeSmallFit(), {vectors});
        QVERIFY(fs::exists(project.getStorage().file));
        project.saveAs(file);
        QVERIFY(fs::is_empty(temporaryDirectory->getPath("untitled")));
    }

    void givesBackTheModelBitForBit() {
        Project project = reopen();
        const Model stored = *project.getResult(model)->model;
        const Model fresh =
            *runStep(makeSmallFit(), std::vector<Input>{{"vectors", project.getResult(vectors)}})->model;
        QCOMPARE(computeHash(*stored.codes), computeHash(*fresh.codes));
        QVERIFY(stored.dictionary == fresh.dictionary);
        QVERIFY(stored.views == fresh.views);
        QVERIFY(stored.trace == fresh.trace);
        QVERIFY(stored.objective == fresh.objective);
        QVERIFY(stored.getLambda() == fresh.getLambda());
    }

    void storesArraysOfEveryTypeAcrossChunks() {
        Matrix large(1100, 1000);
        large(1099, 999) = 7;
        Result result{nullptr, nullptr, {{"score", 0.25}}, {{"line 2", "odd"}}};
        result.arrays = {{"large", large},
                         {"sparse", SparseMatrix::fromDense({{0, 1}, {2, 0}})},
                         {"words", Lexicon{"", "\xff", "a\nb"}},
                         {"none", std::vector<double>{}},
                         {"small", std::vector<std::uint32_t>{1, 2}},
                         {"wide", std::vector<std::uint64_t>{~0ULL}}};
        Database database;
        insertMetadata(database, "key", result, 0);
        embedResult(database, "key", result);
        const Result stored = selectResult(database, "key", {});
        QVERIFY(stored.arrays == result.arrays);
        QVERIFY(stored.report == result.report);
        QVERIFY(stored.warnings == result.warnings);
    }

    void computesAnUnchangedStepOnce() {
        Project project = reopen();
        const ItemId copy =
            project.add("copy", loadStep({temporaryDirectory->write("copy.txt", makeRandomVectors(40, 8))}));
        QVERIFY(!project.run(copy));
        QVERIFY(!project.run(project.add("again", makeSmallFit(), std::array{copy})));
        QVERIFY(project.run(project.add("other seed", makeSmallFit(1), std::array{copy})));

        const ItemId edited =
            project.add("edited", loadStep({temporaryDirectory->write("copy.txt", makeRandomVectors(40, 8, 2))}));
        QVERIFY(project.run(edited));
        QVERIFY(project.run(project.add("other input", makeSmallFit(), std::array{edited})));
    }

    void keepsWhatTheUserWrote() {
        const std::string text = "'); DROP TABLE item; -- <b>é";
        {
            Project project = reopen();
            project.rename(model, text);
            project.setNote(model, text);
            project.setLabel(model, 3, text);
            project.setLabel(model, 4, "gone");
            project.setLabel(model, 4, "");
            project.setState("figure", {{"width", 85}});
        }
        Project project = reopen();
        const Item item = project.getItem(model);
        QVERIFY(item.name == text);
        QVERIFY(item.note == text);
        QVERIFY(item.labels == (std::map<std::size_t, std::string>{{3, text}}));
        QVERIFY(project.getState().at("figure").at("width") == 85);
    }

    void deletesALineageAndFreesItOnClosing() {
        {
            Project project = reopen();
            const std::vector<ItemId> removed = project.remove(vectors);
            QVERIFY(project.getCatalogue().empty());
            project.restore(removed);
            QCOMPARE(project.getCatalogue().size(), 2U);
            project.remove(vectors);
        }
        QCOMPARE(SQLite::Database(file.string()).execAndGet("SELECT count(*) FROM chunk").getInt(), 0);
    }

    void followsALargeInput() {
        fs::create_directory(temporaryDirectory->getPath("first"));
        const std::string text = makeRandomVectors(2200, 1000);
        ItemId large = 0;
        {
            Project project = reopen();
            large = addAndRun(project, "large", loadStep({temporaryDirectory->write("first/large.txt", text)}));
            project.saveAs(temporaryDirectory->getPath("first/study.slens"));
            project.savePortableCopy(temporaryDirectory->getPath("portable.slens"));
        }
        QVERIFY(fs::file_size(temporaryDirectory->getPath("first/study.slens")) < 1'000'000);

        fs::rename(temporaryDirectory->getPath("first"), temporaryDirectory->getPath("second"));
        file = temporaryDirectory->getPath("second/study.slens");
        QCOMPARE(reopen().getResult(large)->vectors->getRowCount(), 2200U);

        fs::rename(temporaryDirectory->getPath("second/large.txt"), temporaryDirectory->getPath("moved.txt"));
        QCOMPARE(getStatus(reopen().getItem(large).files.at(0)), FileStatus::Missing);
        VERIFY_CONTAINS(captureError([&] { reopen().getResult(large); }), "locate it");
        VERIFY_CONTAINS(captureError([&] { reopen().relocate(large, 0, temporaryDirectory->getPath("it's.txt")); }),
                        "contents differ");
        reopen().relocate(large, 0, temporaryDirectory->getPath("moved.txt"));
        QCOMPARE(getStatus(reopen().getItem(large).files.at(0)), FileStatus::Unchanged);

        temporaryDirectory->write("moved.txt", "x" + text);
        QCOMPARE(getStatus(reopen().getItem(large).files.at(0)), FileStatus::Changed);
        VERIFY_CONTAINS(captureError([&] { reopen().getResult(large); }), "has changed");

        file = temporaryDirectory->getPath("portable.slens");
        QCOMPARE(reopen().getResult(large)->vectors->getRowCount(), 2200U);
    }

    void refusesOtherFilesUntouched() {
        SQLite::Database(file.string(), SQLite::OPEN_READWRITE).exec("PRAGMA user_version = 2");
        const std::string before = readFileContents(file);
        VERIFY_CONTAINS(captureError([&] { reopen(); }), "newer Sparselens");
        VERIFY_CONTAINS(captureError([&] { Project().saveAs(file); }), "newer Sparselens");
        QVERIFY(readFileContents(file) == before);

        file = temporaryDirectory->write("text.slens", makeRandomVectors(40, 8));
        VERIFY_CONTAINS(captureError([&] { reopen(); }), "not a Sparselens project");
        file = temporaryDirectory->getPath("absent.slens");
        VERIFY_CONTAINS(captureError([&] { reopen(); }), "no such project");
        QVERIFY(!fs::exists(file));
    }

    void noticesDamage() {
        SQLite::Database(file.string(), SQLite::OPEN_READWRITE)
            .exec("UPDATE chunk SET bytes = zeroblob(length(bytes))");
        VERIFY_CONTAINS(captureError([&] { reopen().getResult(model); }), "damaged");
    }

    void writesTheCommandThatRepeatsAnItem() {
        const QString command = QString::fromStdString(formatRepeatCommands(reopen().getCatalogue(), model));
        QVERIFY2(command.startsWith("sparselens fit '"), qPrintable(command));
        QVERIFY2(command.contains(R"(/it'\''s.txt' -o model-2 --dimensions 6)"), qPrintable(command));
    }

    /// The file was written by release 0.1.0. Never regenerate it: add one for each new format.
    void opensFormatOne() {
        file = temporaryDirectory->getPath("old.slens");
        fs::copy_file(getFixturePath("core/project/format-1.slens"), file);
        Project project = reopen();
        const Catalogue catalogue = project.getCatalogue();
        QCOMPARE(catalogue.size(), 3U);
        QVERIFY(!catalogue.at(3).metadata);
        QCOMPARE(catalogue.at(model).labels.at(2), "a label");
        QCOMPARE(catalogue.at(model).note, "a note");
        QCOMPARE(parseFitSettings(catalogue.at(model).step.settings).options.dimensions, 6U);
        QVERIFY(project.getState().at("views").at("tab") == "words");
        for (const ItemId id : {vectors, model})
            QCOMPARE(computeHash(*project.getResult(id)->vectors), catalogue.at(id).metadata->contentHash);
        QCOMPARE(project.getResult(model)->model->views.at(0).normalizer.mean.size(), 8U);
        QVERIFY(project.run(3));
    }
};

SPARSELENS_TEST(ProjectTest)
#include "project_test.moc"
