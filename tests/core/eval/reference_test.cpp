// The expected values are those of SciPy, scikit-learn and rsatoolbox on the same files.
#include "core/steps/brain/brain_step.h"
#include "core/steps/dimensions/dimensions_step.h"
#include "core/steps/norms/norms_step.h"
#include "core/steps/similarity/similarity_step.h"
#include "tests/core/eval/evaluating.h"

using namespace sparselens;
using namespace sparselens::test;

class ReferenceTest : public QObject {
    Q_OBJECT
    Input glove_;
    Input cnn_;

private slots:
    void initTestCase() {
        REQUIRE_REAL_DATA();
        glove_ = loadModel(getRealDataPath("glove/glove-100d.txt.gz"));
        cnn_ = loadModel(getRealDataPath("image/mobilenetv2-things/cnn_mean.bin.gz"));
    }

    void wordSimilarity() {
        const std::vector<std::tuple<Input, std::string, double, int>> cases{
            {glove_, "men/MEN_dataset_natural_form_full", 0.693187, 3000},
            {glove_, "simlex999/SimLex-999.txt", 0.297550, 999},
            {glove_, "wordsim353/combined.tab", 0.532735, 353},
            {glove_, "wordsim353/combined.csv", 0.532735, 353},
            {glove_, "variants/wordsim353.tsv", 0.532735, 353},
            {cnn_, "men/MEN_dataset_natural_form_full", 0.625777, 280},
            {cnn_, "simlex999/SimLex-999.txt", 0.391703, 114},
            {cnn_, "EN-WS-353-ALL.txt", 0.372371, 26}};
        for (const auto& [model, file, rho, pairs] : cases) {
            const Json report = evaluate(similarityKind, {model},
                                         {.data = {.files = {getRealDataPath("similarity/" + file)}}, .resamples = 200})
                                    ->report;
            VERIFY_NEAR(report["spearman"], rho, 1e-4);
            QCOMPARE(report["pairs_used"].get<int>(), pairs);
            const Json& estimate = report["datasets"][0]["spearman"][0];
            QVERIFY(estimate["low"].get<double>() < rho);
            QVERIFY(estimate["high"].get<double>() > rho);
        }
    }

    void comparesModelsOnThePairsThatAllCover() {
        const Json report =
            evaluate(similarityKind, {glove_, cnn_},
                     {.data = {.files = {getRealDataPath("similarity/men/MEN_dataset_natural_form_full")}}})
                ->report["datasets"][0];
        QVERIFY(report["pairs_used"] == 280);
        QVERIFY(report["pairs_covered"] == Json({3000, 280}));
        VERIFY_NEAR(report["spearman"][1]["value"], 0.625777, 1e-4);
    }

    void brainBench() {
        const std::vector<std::tuple<Input, std::string, int, std::array<double, 4>>> cases{
            {glove_, "fMRI", 60, {0.669554, 0.047279, 0.133568, 0.395146}},
            {glove_, "MEG", 60, {0.644570, 0.032287, 0.222823, 0.446350}},
            {cnn_, "fMRI", 53, {0.634414, 0.023905, 0.127526, 0.391973}},
            {cnn_, "MEG", 53, {0.665296, 0.046175, 0.222105, 0.445403}}};
        for (const auto& [model, group, words, scores] : cases) {
            const Json report =
                evaluate(
                    brainKind, {model},
                    {.data = {.files = expandDirectories(std::vector{getRealDataPath("brain/brainbench/" + group)}),
                              .rdmLabels = getRealDataPath("brain/brainbench/dictionary.txt")},
                     .resamples = 20,
                     .permutations = 200})
                    ->report;
            QCOMPARE(report["words"].get<int>(), words);
            std::size_t index = 0;
            for (const char* key : {"two_vs_two", "rsa", "ceiling_lower", "ceiling_upper"})
                VERIFY_NEAR(report[key], scores[index++], 1e-4);
        }
    }

    void propertyNorms() {
        const std::vector<std::tuple<Input, int, int, std::array<double, 4>>> cases{
            {glove_, 598, 777, {0.325, 0.518, 2.42, 1.13}}, {cnn_, 447, 597, {0.351, 0.559, 1.14, 0.62}}};
        for (const auto& [model, concepts, properties, scores] : cases) {
            const Json report =
                evaluate(normsKind, {model}, {.data = {.files = {getRealDataPath("norms/cslb/norms.dat.gz")}}})->report;
            QCOMPARE(report["concepts"].get<int>(), concepts);
            QCOMPARE(report["properties"].get<int>(), properties);
            // The folds are random, and another shuffle changes the scores by this much.
            VERIFY_NEAR(report["f1"], scores[0], 0.008);
            VERIFY_NEAR(report["f1_by_class"]["taxonomic"], scores[1], 0.025);
            VERIFY_NEAR(report["top_weights"][0], scores[2], 0.02);
            VERIFY_NEAR(report["top_weights"][19], scores[3], 0.02);
        }
    }

    void onlyTheCalibratedWinRateFallsToChanceOnShuffledNorms() {
        const Json report =
            evaluate(dimensionsKind, {glove_, cnn_},
                     {.data = {.files = {getRealDataPath("norms/cslb/norms.dat.gz")}}, .shuffles = 20, .refit = 200})
                ->report;
        QVERIFY(report["win_rate"].get<double>() > 0.75);
        QVERIFY(report["win_rate_shuffled"].get<double>() > 0.7);
        QVERIFY(report["win_rate_calibrated"].get<double>() > 0.6);
        VERIFY_NEAR(report["win_rate_calibrated_shuffled"], 0.5, 0.06);
    }
};

SPARSELENS_TEST(ReferenceTest)
#include "reference_test.moc"
