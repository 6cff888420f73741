#include "core/base/random.h"
#include "core/steps/concat/concat_step.h"
#include "core/steps/intersect/intersect_step.h"
#include "core/steps/load/load_step.h"
#include "core/steps/pool/pool_step.h"
#include "core/steps/registry.h"
#include "core/steps/restrict/restrict_step.h"
#include "core/steps/svd/svd_step.h"
#include "core/steps/sweep/sweep_step.h"
#include "tests/core/io/reading.h"

#include <numeric>

using namespace sparselens;
using namespace sparselens::test;

class DeriveTest : public QObject {
    Q_OBJECT

    static Input getInput(Lexicon words, Embedding::Values values) {
        const auto vectors = std::make_shared<const Embedding>(std::move(words), std::move(values));
        return {"input", std::make_shared<const Result>(Result{vectors, nullptr, {}, {}})};
    }

    static double dot(std::span<const float> left, std::span<const float> right) {
        return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
    }

    const std::vector<Input> two_{getInput({"Cat", "dog", "owl"}, Matrix{{3, 4}, {0, 0}, {1, 1}}),
                                  getInput({"dog", "bee", "cat"}, Matrix{{100}, {200}, {-300}})};

private slots:
    void poolsTheRowsOfEachWord() {
        const std::array rows{getInput({"a", "b", "a"}, Matrix{{1, -4}, {5, 6}, {2, -2}})};
        QCOMPARE(formatVectors(*runStep(makePoolStep({Pooling::Mean}), rows)->vectors), "a=1.5,-3|b=5,6");
        QCOMPARE(formatVectors(*runStep(makePoolStep({Pooling::Max}), rows)->vectors), "a=2,-2|b=5,6");
    }

    void pooledCodesRemainCodes() {
        const auto staysSparse = [](const Matrix& rows) {
            return runStep(makePoolStep({Pooling::Max}),
                           std::array{getInput({"a", "a"}, SparseMatrix::fromDense(rows))})
                       ->vectors->getSparse() != nullptr;
        };
        QVERIFY(staysSparse({{1, 0, 0}, {2, 0, 0}}));
        QVERIFY(staysSparse({{1, 0, 0}, {0, 2, 0}}));
    }

    void storageDoesNotDecideAFit() {
        const Lexicon words{"a", "b", "c"};
        const Matrix features{{9, 0, 0, 1}, {0, 4, 0, 0}, {0, 0, 7, 0}};
        FitSettings settings{{}, {{}}};
        settings.options.dimensions = 3;
        settings.options.lambda = 0.1;
        const auto getCodes = [&](const Input& input) {
            return formatVectors(*runStep(makeFitStep(settings), {&input, 1})->vectors);
        };
        QCOMPARE(getCodes(getInput(words, SparseMatrix::fromDense(features))), getCodes(getInput(words, features)));
    }

    void aStoredSweepKeepsItsNormalisation() {
        const Input rows = getInput({"a", "b"}, SparseMatrix::fromDense({{9, 0, 0}, {0, 4, 0}}));
        const Step step = makeSweepStep({.lambdas = {0.1}, .dimensions = {2}, .views = {{}}});
        Result sweep = *runStep(step, {&rows, 1});
        const auto opened = [&] {
            const std::array inputs{Input{"sweep", std::make_shared<const Result>(sweep)}, rows};
            return runStep(makeSweepModelStep(step.settings, 0), inputs)->model->views[0].normalizer.kind;
        };
        QVERIFY(opened() == Normalization::Word);
        sweep.report.erase("normalize");
        QVERIFY(opened() == Normalization::None);
    }

    void poolsThePublishedImageVectors() {
        REQUIRE_REAL_DATA();
        const auto directory = getRealDataPath("image/mobilenetv2-things");
        const auto options = with(&ReadOptions::labels, directory / "per_image_labels.tsv");
        const std::array images{Input{"images", runStep(loadStep({directory / "per_image.npy.gz", options}), {})}};
        for (const auto& [pooling, name] :
             {std::pair{Pooling::Mean, "cnn_mean.bin.gz"}, {Pooling::Max, "cnn_max.bin.gz"}}) {
            const EmbeddingPtr pooled = runStep(makePoolStep({pooling}), images)->vectors;
            const EmbeddingPtr expected = readVectors(directory / name).vectors;
            QCOMPARE(pooled->getRowCount(), expected->getRowCount());
            for (std::size_t row = 0; row < pooled->getRowCount(); ++row) {
                const std::size_t match = expected->words().findExactly(pooled->words()[row]).value();
                QVERIFY(std::ranges::equal(pooled->getDense()->getRow(row), expected->getDense()->getRow(match)));
            }
        }
    }

    void intersectsAndShowsWhatIsLost() {
        const ResultPtr second = runStep(makeIntersectStep(1), two_);
        QCOMPARE(formatVectors(*second->vectors), "Cat=-300|dog=100");
        QVERIFY(second->report["inputs"][0]["lost_examples"] == Json{"owl"});
        QVERIFY(std::get<Lexicon>(second->arrays.at("lost")) == Lexicon{"bee"});
        const std::array apart{two_[0], getInput({"x"}, Matrix{{1}})};
        VERIFY_CONTAINS(captureError([&] { runStep(makeIntersectStep(), apart); }), "\"Cat\", \"dog\"");
    }

    void concatenatesAfterNormalising() {
        const auto unit = Normalization::Unit;
        QCOMPARE(formatVectors(*runStep(makeConcatStep({{unit, 0.75}, {unit, 0.25}}), two_)->vectors),
                 "Cat=0.45,0.6,-0.25|dog=0,0,0.25");
        QVERIFY(runStep(makeConcatStep({{}, {}}), two_)->report["inputs"][0]["normalize"] == "word");
        QCOMPARE(runStep(makeConcatStep({{}, {Normalization::None}}), two_)->warnings.size(), 1U);
        const Input codes = getInput({"a"}, SparseMatrix::fromDense({{0, 2}}));
        const EmbeddingPtr joined =
            runStep(makeConcatStep({{.weight = 0.5}, {.weight = 2}}), std::array{codes, codes})->vectors;
        QVERIFY(joined->getSparse());
        QCOMPARE(formatVectors(*joined), "a=0,1,0,4");
    }

    void restrictsToAList() {
        const TemporaryDirectory temporaryDirectory;
        const ResultPtr result =
            runStep(makeRestrictStep({temporaryDirectory.write("list", "OWL\nbee\nCat\n")}), {two_.data(), 1});
        QCOMPARE(formatVectors(*result->vectors), "Cat=3,4|owl=1,1");
        QVERIFY(result->report["missing"] == 1);
        QCOMPARE(runStep(makeRestrictStep({{}, 2}), {two_.data(), 1})->vectors->getRowCount(), 2U);
    }

    void svdOfLowRankKeepsEveryDotProduct() {
        Random random(5);
        for (const auto& [rows, width] : {std::pair{1100U, 12U}, {9U, 530U}}) {
            Lexicon words;
            Matrix x(rows, width);
            for (std::size_t i = 0; i < rows; ++i) {
                words.append(std::to_string(i));
                const std::array mix{random.drawUniform(), random.drawUniform(), random.drawUniform()};
                for (std::size_t j = 0; j < width; ++j)
                    x(i, j) = float(mix[0] + mix[1] * std::sin(double(j)) + mix[2] * std::cos(double(3 * j)));
            }
            const std::array input{getInput(words, x)};
            const ResultPtr result = runStep(makeSvdStep(3, Normalization::None), input);
            const Matrix& y = *result->vectors->getDense();
            for (std::size_t i = 1; i < rows; ++i)
                VERIFY_NEAR(dot(y.getRow(i), y.getRow(i - 1)), dot(x.getRow(i), x.getRow(i - 1)), 1e-3);
            VERIFY_NEAR(result->report["kept_variance"], 1, 1e-6);
            QVERIFY(runStep(makeSvdStep(1, Normalization::None), input)->report["kept_variance"].get<double>() < 0.99);
            VERIFY_CONTAINS(captureError([&] { runStep(makeSvdStep(13), input); }), "not 13");
        }
    }

    void loadStepsKeepTheirSettingsAndNameTheirFiles() {
        const TemporaryDirectory temporaryDirectory;
        ReadOptions options = with(&ReadOptions::delimiter, Delimiter::Tab,
                                   with(&ReadOptions::header, false, with(&ReadOptions::top, 5)));
        options.labels = temporaryDirectory.write("v.metadata.tsv", "a\n");
        const Step step =
            loadStep({temporaryDirectory.write("v.tsv", "1\t2\n"), with(&ReadOptions::labels, "", options)});
        QVERIFY(parseLoadSettings(step.settings).options == options);
        const Json files = runStep(step, {})->report["files"];
        QCOMPARE(files.size(), 2U);
        QVERIFY(files[0]["hash"] != files[1]["hash"]);
        const std::vector<std::filesystem::path> moved{"x", "y"};
        QVERIFY(loadKind.listFiles(loadKind.replaceFiles(step.settings, moved)) == moved);
    }
};

SPARSELENS_TEST(DeriveTest)
#include "derive_test.moc"
