#include "core/figure/report.h"
#include "core/io/hash.h"
#include "core/io/model_directory.h"
#include "core/io/tables/table.h"
#include "core/project/lineage.h"
#include "core/project/project.h"
#include "core/steps/registry.h"
#include "tests/app/program.h"

using namespace sparselens;
using namespace sparselens::test;

/// What release 0.1.0 stored must stay readable.
class ReleaseCompatibilityTest : public QObject {
    Q_OBJECT
    std::optional<TemporaryDirectory> temporaryDirectory_;

    /// A group of participants is named after its directory, which was `example` when the tables were written.
    [[nodiscard]] std::string getPath(const std::string& name) const {
        return temporaryDirectory_->getPath("example/" + name).string();
    }

    static const Item& findItem(const Catalogue& catalogue, std::string_view name) {
        for (const auto& entry : catalogue) {
            if (entry.second.name == name)
                return entry.second;
        }
        throw std::out_of_range("the project has no item " + std::string(name));
    }

private slots:
    void init() {
        temporaryDirectory_.emplace();
        std::filesystem::copy(getFixturePath("fixtures/release-0.1.0"), temporaryDirectory_->getPath("example"),
                              std::filesystem::copy_options::recursive);
    }

    void opensProjectWithAllResults() {
        Project project(getPath("out/results.slens"), {});
        const Catalogue catalogue = project.getCatalogue();
        QCOMPARE(catalogue.size(), 26U);
        std::size_t reportCount = 0;
        for (const auto& [id, item] : catalogue) {
            QVERIFY2(item.metadata, item.name.c_str());
            const ResultPtr result = project.getResult(id);
            if (result->vectors)
                QCOMPARE(computeHash(*result->vectors), item.metadata->contentHash);
            reportCount += getStepKind(item.step.kind).getTables(result->report).empty() ? 0 : 1;
            QCOMPARE(captureError([&] { std::ignore = getStepKind(item.step.kind).makeReport(*result); }), "no error");
            QVERIFY(formatRepeatCommands(catalogue, id).starts_with("sparselens "));
        }
        QCOMPARE(reportCount, 11U);
        QCOMPARE(findItem(catalogue, "nnse").note, "A note on the model");
        QCOMPARE(findItem(catalogue, "nnse").labels.at(3), "third label");
        QCOMPARE(project.getResult(findItem(catalogue, "joint").id)->model->options.sparsity, 0.8);
        QCOMPARE(project.getResult(findItem(catalogue, "tree").id)->model->options.tree, (Branching{2, 2}));
    }

    void readsModel() {
        const ProgramRun top = runProgram({"top", getPath("model"), "--json"});
        QCOMPARE(top.status, 0);
        QCOMPARE(top.parseJson().dump(), Json::parse(readFileContents(getPath("model-top.json"))).dump());
        const Json run = Json::parse(readFileContents(getPath("model/run.json")));
        const Model model = readModel(getPath("model"));
        QCOMPARE(model.views.size(), 2U);
        QCOMPARE(model.options.dimensions, run["dimensions"].get<std::size_t>());
    }

    void runsStudyInItsOldDirectory() {
        const ProgramRun run = runProgram({"run", getPath("study.toml"), "-o", getPath("out"), "--json"});
        QVERIFY2(run.status == 0, qPrintable(run.errors));
        QCOMPARE(run.parseJson()["steps"].get<int>(), 26);

        std::size_t tableCount = 0;
        for (const auto& entry : std::filesystem::directory_iterator(getFixturePath("fixtures/release-0.1.0/out"))) {
            if (entry.path().extension() != ".csv")
                continue;
            ++tableCount;
            const std::string name = entry.path().filename();
            QVERIFY2(std::ranges::contains(run.parseJson()["files"].get<std::vector<std::string>>(), name),
                     name.c_str());
            const Table expected = readTable(entry.path());
            const Table actual = readTable(getPath("out/" + name));
            QCOMPARE(actual.rows.size(), expected.rows.size());
            QCOMPARE(actual.rows.front().cells, expected.rows.front().cells);
        }
        QCOMPARE(tableCount, 11U);
        // The dense vectors' scores do not depend on the solver.
        const auto getDenseScore = [](const std::filesystem::path& file) {
            const Table table = readTable(file);
            return table.parseFiniteNumber(table.rows.at(1), 1);
        };
        for (const std::string name : {"out/13-similarity.csv", "out/14-norms.csv", "out/16-two-vs-two.csv"})
            VERIFY_NEAR(getDenseScore(getPath(name)), getDenseScore(getFixturePath("fixtures/release-0.1.0/" + name)),
                        1e-6);

        const Catalogue catalogue = Project(getPath("out/results.slens"), {}).getCatalogue();
        QCOMPARE(findItem(catalogue, "nnse").labels.at(3), "third label");
    }
};

SPARSELENS_TEST(ReleaseCompatibilityTest)
#include "release_compatibility_test.moc"
