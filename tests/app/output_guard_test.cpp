#include "core/base/file_system.h"
#include "tests/app/program.h"

#include <QDir>
#include <map>

using namespace sparselens;
using namespace sparselens::test;

class OutputGuardTest : public QObject {
    Q_OBJECT
    std::optional<TemporaryDirectory> temporaryDirectory_;

    static std::map<std::filesystem::path, std::string> readAllFiles() {
        std::map<std::filesystem::path, std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator("."))
            files[entry.path()] = entry.is_regular_file() ? readFileContents(entry.path()) : "";
        return files;
    }

private slots:
    void initTestCase() {
        namespace fs = std::filesystem;
        temporaryDirectory_.emplace();
        fs::copy(getFixturePath("fixtures/release-0.1.0"), temporaryDirectory_->getPath(), fs::copy_options::recursive);
        fs::current_path(temporaryDirectory_->getPath());
        for (const char* command : {"convert text.txt w.csv", "convert text.txt e.npy",
                                    "fit text.txt -p 5 --lambda 0.1 -o m", "fit text.txt -p 4 --lambda 0.1 -o other"})
            QCOMPARE(runCommandLine(command).status, 0);
        fs::create_symlink("text.txt", "link.txt");
        fs::create_directory("res");
        for (const char* name : {"res/similarity.csv", "res/pairs-1-data.csv", "res/ratings.csv"})
            fs::copy("pairs.csv", name);
        temporaryDirectory_->write("e.metadata.tsv", "word\tcategory\nthe\tfunction word\n");
        temporaryDirectory_->write("list.words.txt", "absent\n" + readFileContents("e.words.txt"));
        temporaryDirectory_->write("l.csv", "dimension,label,tags,note,top_words\n0,animals,,,\n1,,,,\n");
        temporaryDirectory_->write("saved.slens", "SQLite format 3");
        temporaryDirectory_->write("extra.csv", "dimension;label;my column\n0;;checked\n");
        temporaryDirectory_->write(
            "res/study.toml",
            "[inputs]\nv = '../text.txt'\n[[step]]\nid = 's'\nkind = 'similarity'\ninputs = 'v'\nfiles = "
            "'ratings.csv'\n[[table]]\nid = 'ratings'\nfrom = 's'\n");
    }

    void cleanupTestCase() { QDir::setCurrent(QDir::rootPath()); }

    void refusesToLoseData_data() {
        QTest::addColumn<QString>("cause");
        const auto addCommands = [](const char* cause, std::initializer_list<const char*> commands) {
            for (const char* command : commands)
                QTest::newRow(command) << cause;
        };
        addCommands("would replace the input",
                    {"convert text.txt text.txt --top 10",
                     "convert text.txt link.txt",
                     "convert link.txt ./res/../text.txt",
                     "derive svd text.txt -o text.txt --dimensions 2",
                     "derive intersect text.txt second.txt -o x.txt --lost second.txt",
                     "label text.txt -o text.txt",
                     "label m --dimension-labels l.csv -o l.csv",
                     "top w.csv -d 0 -o w.csv",
                     "encode m text.txt -o m",
                     "fit m -p 3 --lambda 0.01 -o m/",
                     "sweep m -p 3 --lambda 0.01 --point 0 -o m",
                     "predict model text.txt -o text.txt",
                     "convert e.npy e.words.txt",
                     "convert text.txt list.words.txt --words list.words.txt",
                     "convert text.txt list.npy --words list.words.txt",
                     "eval similarity text.txt res/similarity.csv -o res",
                     "eval similarity text.txt res/pairs-1-data.csv -o res",
                     "show heatmap w.csv the of -o w.csv",
                     "rdms text.txt --rdm rdm-1.csv -o rdm-1.csv",
                     "rdms text.txt --rdm res -o res/ratings.csv",
                     "lattice context.csv -o context.csv",
                     "hypernyms predict text.txt --train train.txt train-gold.txt -o train-gold.txt",
                     "run res/study.toml -o res"});
        addCommands("a file of the model", {"convert m m/dictionary.npy", "convert text.txt other/words.txt"});
        addCommands("\"animals\" for dimension", {"label m -o l.csv", "top m -d 0 -o l.csv", "convert text.txt l.csv"});
        addCommands("replace a project", {"convert text.txt saved.slens --format glove"});
        addCommands("\"checked\" for dimension", {"label m -o extra.csv"});
        addCommands("several columns", {"convert e.npy e.tsv"});
        addCommands("names the rows of e.npy", {"convert e.npy e.npz --top 10", "convert second.txt e.npz"});
        addCommands("two outputs", {"derive intersect text.txt second.txt -o x.txt --lost x.txt"});
    }

    void refusesToLoseData() {
        QFETCH(QString, cause);
        const auto before = readAllFiles();
        const ProgramRun run = runCommandLine(QTest::currentDataTag());
        VERIFY_CONTAINS(run.errors, cause);
        QCOMPARE(run.status, 2);
        QVERIFY(readAllFiles() == before);
    }

    void refusesParentOfAbsentDirectory() {
        const auto before = readAllFiles();
        for (const char* command : {"convert text.txt absent/../text.txt --top 3", "encode m text.txt -o absent/../m",
                                    "convert text.txt absent/../m/dictionary.npy",
                                    "eval similarity text.txt res/similarity.csv -o absent/../res"}) {
            VERIFY_CONTAINS(runCommandLine(command).errors, "absent is not a directory");
            QVERIFY2(readAllFiles() == before, command);
        }
    }

    void refusesBeforeReadingInputs() {
        temporaryDirectory_->write("broken.txt", "a 1 2\nb 1\n");
        VERIFY_CONTAINS(runCommandLine("derive svd broken.txt -o broken.txt --dimensions 1").errors,
                        "would replace the input");
        VERIFY_CONTAINS(runCommandLine("eval similarity broken.txt res/similarity.csv -o res").errors,
                        "would replace the input");
    }

    void replacesEarlierOutput() {
        for (const char* command :
             {"convert text.txt a.npy", "convert second.txt a.npy", "convert e.npy e.npz", "convert e.npy b.tsv",
              "convert m m/codes.txt", "fit text.txt -p 3 --lambda 0.1 -o other", "label m -o empty.csv",
              "label m --dimension-labels l.csv -o copy.csv", "top m -d 0 --dimension-labels l.csv -o top.csv",
              "eval similarity text.txt pairs.csv -o . --figure-format csv"}) {
            for (int repetition = 0; repetition < 2; ++repetition) {
                const ProgramRun run = runCommandLine(command);
                QVERIFY2(run.status == 0, qPrintable(run.errors));
            }
        }
        // This throws if the working directory has been replaced.
        QVERIFY(std::filesystem::equivalent(std::filesystem::current_path(), temporaryDirectory_->getPath()));
        for (const auto& entry : readAllFiles())
            QVERIFY2(!entry.first.string().contains(".sparselens-"), entry.first.c_str());
    }

    void refusesSecondRunOnOneDirectory() {
        std::filesystem::create_directory("busy");
        auto lock = FileLock::acquire("busy/.sparselens-run.lock");
        const ProgramRun refused = runCommandLine("run res/study.toml -o busy");
        VERIFY_CONTAINS(refused.errors, "another run is writing to this directory");
        QCOMPARE(refused.status, 1);
        lock.reset();
        QCOMPARE(runCommandLine("run res/study.toml -o busy").status, 0);
    }
};

SPARSELENS_TEST(OutputGuardTest)
#include "output_guard_test.moc"
