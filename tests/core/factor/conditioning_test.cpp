#include "core/eval/diagnostics/duplicates.h"
#include "core/factor/encode.h"
#include "core/io/read_vectors.h"
#include "tests/core/factor/planted.h"
#include "tests/support/test.h"

#include <numeric>

using namespace sparselens;
using namespace sparselens::test;

/// Fits of vectors with a large mean or an extreme scale, and under extreme settings.
class ConditioningTest : public QObject {
    Q_OBJECT

    static EmbeddingPtr transformValues(const EmbeddingPtr& vectors,
                                        const std::function<double(double value, std::size_t column)>& transform) {
        Matrix values = *vectors->getDense();
        for (std::size_t i = 0; i < values.getValues().size(); ++i)
            values.data()[i] = float(transform(values.data()[i], i % values.getColumnCount()));
        return std::make_shared<const Embedding>(vectors->getRowInfo(), std::move(values));
    }

    static EmbeddingPtr readExample(std::size_t rowCount = SIZE_MAX) {
        ReadOptions options;
        options.top = rowCount;
        return readVectors(getFixturePath("../resources/example/glove-example.txt.gz"), options).vectors;
    }

    static Model fitWith(const EmbeddingPtr& vectors, std::optional<Normalization> normalization,
                         const FitOptions& options, double weight = 1) {
        const FitView view{vectors, "vectors", normalization, weight};
        return fit({&view, 1}, options).model;
    }

    static Model encodeAgain(const Model& model, const EmbeddingPtr& vectors) {
        const EncodeInput input{vectors, "vectors", {}};
        return encode(model, {&input, 1}).model;
    }

private slots:
    void subtractsMeanOnlyWhereItMatters() {
        const EmbeddingPtr plain = readExample();
        QCOMPARE(chooseNormalization(*plain), Normalization::Word);
        // `word` itself removes a constant that all columns share.
        QCOMPARE(chooseNormalization(*transformValues(plain, [](double value, std::size_t) { return value + 5; })),
                 Normalization::Word);

        const EmbeddingPtr anisotropic = transformValues(plain, [](double value, std::size_t column) {
            return column == 3 ? 50 : column == 40 ? -50 : value;
        });
        const Model model = fitWith(anisotropic, std::nullopt, fitOptions(100, 0.05));
        QCOMPARE(model.views[0].normalizer.kind, Normalization::Columns);
        QCOMPARE(findNearDuplicates(model).size(), 0U);
        QVERIFY(computeMeanAtomCosine(model) < maxMeanFraction);
        QVERIFY(computeMeanAtomCosine(fitWith(anisotropic, Normalization::Word, fitOptions(100, 0.05))) >
                maxMeanFraction);
    }

    void leavesZeroRowsOutOfTheMean() {
        const Embedding vectors(Lexicon{"a", "missing", "b"}, Matrix{{1, 10}, {0, 0}, {3, 10}});
        QCOMPARE(Normalizer::learn(Normalization::Columns, vectors).mean, (std::vector<float>{2, 10}));
    }

    void keepsWordForThePapersInputs() {
        REQUIRE_REAL_DATA();
        for (const char* file :
             {"glove/glove-100d.txt.gz", "image/mobilenetv2-things/cnn_mean.bin.gz",
              "image/mobilenetv2-things/cnn_max.bin.gz", "image/mobilenetv2-things/per_image.npy.gz"})
            QCOMPARE(chooseNormalization(*readVectors(getRealDataPath(file)).vectors), Normalization::Word);
    }

    void returnsNoDuplicateAtoms() {
        const EmbeddingPtr vectors = readVectors(getFixturePath("fixtures/twin-atoms.txt")).vectors;
        FitOptions options = fitOptions(20, 0.1);
        for (options.seed = 0; options.seed < 8; ++options.seed) {
            const Model model = fitWith(vectors, std::nullopt, options);
            const auto multiplyAtoms = [&](std::size_t i, std::size_t j) {
                return std::inner_product(model.dictionary.getRow(i).begin(), model.dictionary.getRow(i).end(),
                                          model.dictionary.getRow(j).begin(), 0.0);
            };
            for (std::size_t i = 0; i < options.dimensions; ++i) {
                for (std::size_t j = 0; j < i; ++j)
                    QVERIFY(multiplyAtoms(i, j) <= 0.999 * std::sqrt(multiplyAtoms(i, i) * multiplyAtoms(j, j)));
            }
            const Model encoded = encodeAgain(model, vectors);
            std::vector<float> expected(options.dimensions);
            std::vector<float> actual(options.dimensions);
            for (std::size_t row = 0; row < vectors->getRowCount(); ++row) {
                model.codes->copyRow(row, expected);
                encoded.codes->copyRow(row, actual);
                for (std::size_t j = 0; j < options.dimensions; ++j)
                    VERIFY_NEAR(actual[j], expected[j], 0.01);
            }
        }
    }

    void isInvariantToScale_data() {
        QTest::addColumn<double>("valueScale");
        QTest::addColumn<double>("weight");
        QTest::newRow("tiny values") << 1e-20 << 1.0;
        QTest::newRow("huge values") << 1e20 << 1.0;
        QTest::newRow("tiny weight") << 1.0 << 1e-30;
    }

    void isInvariantToScale() {
        QFETCH(double, valueScale);
        QFETCH(double, weight);
        const EmbeddingPtr plain = readExample(1000);
        const double expected = fitWith(plain, Normalization::None, fitOptions(50, 0.5)).objective;
        const EmbeddingPtr scaled =
            transformValues(plain, [=](double value, std::size_t) { return value * valueScale; });
        const Model model = fitWith(scaled, Normalization::None, fitOptions(50, 0.5 * valueScale * weight), weight);
        QCOMPARE(model.getLambda(), 0.5 * valueScale * weight);
        VERIFY_NEAR(model.objective / (valueScale * valueScale * weight * expected), 1, 0.005);
        VERIFY_NEAR(auditModel(model, {scaled}).objective / model.objective, 1, 1e-4);
        VERIFY_NEAR(auditModel(encodeAgain(model, scaled), {scaled}).objective / model.objective, 1, 1e-4);
    }

    void learnsDictionaryUnderTinyLambda() {
        const EmbeddingPtr vectors = readVectors(getFixturePath("fixtures/release-0.1.0/text.txt")).vectors;
        const Model model = fitWith(vectors, Normalization::Word, fitOptions(60, 1e-5));
        QVERIFY(model.converged);
        // The dictionary of any other lambda gives an upper bound on the minimum.
        for (const double otherLambda : {0.02, 0.006}) {
            Model other = fitWith(vectors, Normalization::Word, fitOptions(60, otherLambda));
            other.coding = model.coding;
            QCOMPARE_LE(auditModel(model, {vectors}).objective,
                        1.02 * auditModel(encodeAgain(other, vectors), {vectors}).objective);
        }
    }

    void reportsUnresolvableLambdaAsNotConverged() {
        QVERIFY(!fitWith(makePlantedVectors(50, 6, 1), Normalization::Word, fitOptions(4, 1e-9)).converged);
    }

    void reachesSparsityDespiteCommonMean() {
        FitOptions options = fitOptions(200, 0);
        options.sparsity = 0.9;
        for (const double magnitude : {0.6, 1.8}) {
            const EmbeddingPtr vectors = transformValues(readExample(), [=](double value, std::size_t column) {
                return value + (column % 2 == 0 ? magnitude : -magnitude);
            });
            const Model model = fitWith(vectors, Normalization::Word, options);
            VERIFY_NEAR(model.codes->getSparse()->computeSparsity(), 0.9, 0.002);
            QVERIFY(model.converged);
            QVERIFY(model.getLambda() > 0.02);
        }
    }
};

SPARSELENS_TEST(ConditioningTest)
#include "conditioning_test.moc"
