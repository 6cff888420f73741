#include "core/eval/diagnostics/matching.h"
#include "core/io/model_directory.h"
#include "core/io/read_vectors.h"
#include "core/io/write_vectors.h"
#include "tests/app/program.h"

using namespace sparselens;
using namespace sparselens::test;

/// Defaults and stored settings that decide a result.
class DefaultSettingsTest : public QObject {
    Q_OBJECT
    const TemporaryDirectory temporaryDirectory_;
    const std::string text_ = getFixturePath("fixtures/release-0.1.0/text.txt");
    const std::string norms_ = getFixturePath("fixtures/release-0.1.0/norms.csv");

    static nlohmann::json runJson(std::vector<std::string> arguments) {
        arguments.emplace_back("--json");
        const ProgramRun run = runProgram(arguments);
        if (run.status != 0)
            throw Error(run.errors.toStdString());
        return run.parseJson();
    }

    std::string writeTransformed(const std::string& name,
                                 const std::function<float(float value, std::size_t column)>& transform) const {
        const EmbeddingPtr vectors = readVectors(text_).vectors;
        Matrix values = *vectors->getDense();
        for (std::size_t i = 0; i < values.getValues().size(); ++i)
            values.data()[i] = transform(values.data()[i], i % values.getColumnCount());
        writeVectors(temporaryDirectory_.getPath(name), {vectors->getRowInfo(), values}, getOutputFormat(name));
        return temporaryDirectory_.getPath(name);
    }

private slots:
    void treatsOnlySparseFormatsAsCodes() {
        const auto rectify = [](float value, std::size_t) { return std::max(value - 0.2F, 0.0F) / 100; };
        const std::string dense = writeTransformed("relu.npy", rectify);
        const std::string sparse = writeTransformed("relu.npz", rectify);
        QVERIFY(readVectors(sparse).vectors->getSparse()->computeSparsity() > 0.5);
        QCOMPARE(runJson({"info", dense})["sparse"].get<bool>(), false);

        const double expected = runJson({"eval", "norms", dense, norms_, "--normalize", "word"})["f1"];
        QCOMPARE(runJson({"eval", "norms", dense, norms_})["f1"].get<double>(), expected);
        QCOMPARE(runJson({"eval", "norms", sparse, norms_, "--normalize", "word"})["f1"].get<double>(), expected);
        QCOMPARE(runJson({"eval", "norms", sparse, norms_})["normalize"][0].get<std::string>(), "none");
        VERIFY_NEAR(runJson({"derive", "concat", dense, text_, "-o",
                             temporaryDirectory_.getPath("joined.txt")})["inputs"][0]["share"],
                    0.5, 0.01);
    }

    void recordsThatTheMeanWasSubtracted() {
        const std::string vectors = writeTransformed(
            "anisotropic.npy", [](float value, std::size_t column) { return column < 2 ? 20 : value; });
        const std::string model = temporaryDirectory_.getPath("centered");
        QCOMPARE(
            runJson({"fit", vectors, "-p", "20", "--lambda", "0.1", "-o", model})["normalize"][0].get<std::string>(),
            "columns");
        QCOMPARE(readModel(model).views[0].normalizer.mean[0], 20.0F);
        QCOMPARE(runJson({"sweep", vectors, "-p", "5", "--lambda", "0.1"})["normalize"][0].get<std::string>(),
                 "columns");
        QCOMPARE(runJson({"eval", "norms", vectors, norms_})["normalize"][0].get<std::string>(), "columns");
        QCOMPARE(runJson({"derive", "svd", vectors, "--dimensions", "2", "-o",
                          temporaryDirectory_.getPath("svd.txt")})["normalize"]
                     .get<std::string>(),
                 "columns");

        runJson({"fit", vectors, "-p", "20", "--lambda", "0.1", "--normalize", "word", "-o", model});
        VERIFY_CONTAINS(QString::fromStdString(runJson({"check", "health", model})["advice"]["Near-duplicate pairs"]),
                        "columns");
    }

    void refitsWithTheModelsOptions() {
        const auto fitSeed = [&](const std::string& seed) {
            const std::string model = temporaryDirectory_.getPath("seed-" + seed);
            runJson({"fit", text_, "-p", "20", "--lambda", "0.1", "--tolerance", "0.02", "--max-iterations", "7",
                     "--seed", seed, "-o", model});
            return readModel(model);
        };
        const Matching expected = matchColumns(*fitSeed("4").codes, *fitSeed("5").codes, {});
        const nlohmann::json stability =
            runJson({"check", "stability", temporaryDirectory_.getPath("seed-4"), text_, "--refits", "1"});
        for (std::size_t dimension = 0; dimension < 20; ++dimension)
            QCOMPARE(stability["reproducibility"][dimension].get<double>(), expected.computeStrength(dimension));

        // Release 0.1.0 recorded these only among the settings.
        nlohmann::json run = nlohmann::json::parse(readFileContents(temporaryDirectory_.getPath("seed-4/run.json")));
        run.erase("options");
        run.erase("checksums");
        temporaryDirectory_.write("seed-4/run.json", run.dump());
        QCOMPARE(readModel(temporaryDirectory_.getPath("seed-4")).options.tolerance, 0.02);
        QCOMPARE(readModel(temporaryDirectory_.getPath("seed-4")).options.maxIterations, 7U);
    }
};

SPARSELENS_TEST(DefaultSettingsTest)
#include "default_settings_test.moc"
