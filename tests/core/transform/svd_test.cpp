#include "core/base/random.h"
#include "core/numeric/svd.h"
#include "core/transform/svd.h"
#include "tests/support/test.h"

using namespace sparselens;

class SvdTest : public QObject {
    Q_OBJECT

    static Embedding makeEmbedding(const Matrix& values, bool isSparse) {
        Lexicon labels;
        for (std::size_t i = 0; i < values.getRowCount(); ++i)
            labels.append(std::to_string(i));
        return {std::move(labels), isSparse ? Embedding::Values(SparseMatrix::fromDense(values)) : values};
    }

    /// The first row is zero.
    static Matrix makeCodes(std::size_t rows, std::size_t columns, double density) {
        Random random(rows, columns);
        Matrix values(rows, columns);
        for (float& value : values.getValues().subspan(columns))
            value = random.drawUniform() < density ? float(random.drawUniform()) : 0;
        return values;
    }

    static void compareSpaces(const ReducedSpace& actual, const ReducedSpace& expected) {
        VERIFY_NEAR(actual.keptVariance, expected.keptVariance, 1e-6);
        for (std::size_t k = 0; k < expected.singularValues.size(); ++k)
            VERIFY_NEAR(actual.singularValues.at(k) / expected.singularValues[k], 1, 1e-6);
        const std::span scores = expected.vectors.getDense()->getValues();
        for (std::size_t k = 0; k < scores.size(); ++k)
            VERIFY_NEAR(actual.vectors.getDense()->getValues()[k], scores[k], 1e-3);
    }

private slots:
    void sparseVectorsGiveTheDenseResult() {
        for (const auto& [rows, columns, density] :
             {std::tuple{90, 40, 0.1}, {40, 90, 0.1}, {420, 320, 0.02}, {320, 420, 0.02}}) {
            const Matrix values = makeCodes(rows, columns, density);
            const Embedding sparse = makeEmbedding(values, true);
            const Embedding dense = makeEmbedding(values, false);
            for (const std::string_view name : normalizationNames)
                compareSpaces(reduceBySvd(sparse, 3, parseNormalization(name)),
                              reduceBySvd(dense, 3, parseNormalization(name)));
            compareSpaces(reduceByPca(sparse, 3), reduceByPca(dense, 3));
        }
    }

    void singularValuesAreAccurateAtAnyScale() {
        for (const auto& [scale, decay] : {std::pair{1.0, 1.0}, {1.0, 0.85}, {1e-25, 1.0}, {1e25, 1.0}}) {
            Matrix values = makeCodes(150, 1100, 1);
            for (std::size_t k = 0; k < values.getValues().size(); ++k)
                values.getValues()[k] *= float(scale * std::pow(decay, k % 1100 % 150));
            const DoubleMatrix exact{150, 1100, {std::from_range, values.getValues()}};
            const std::vector<double> expected = computeTruncatedSvd(exact).singularValues;
            const ReducedSpace reduced = reduceBySvd(makeEmbedding(values, false), 50, Normalization::None);
            for (std::size_t k = 0; k < 50; ++k)
                VERIFY_NEAR(reduced.singularValues[k] / expected.at(k), 1, 1e-6);
        }
    }
};

SPARSELENS_TEST(SvdTest)
#include "svd_test.moc"
