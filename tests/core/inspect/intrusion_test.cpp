#include "core/base/random.h"
#include "core/inspect/intrusion.h"
#include "tests/support/test.h"

using namespace sparselens;

class IntrusionTest : public QObject {
    Q_OBJECT
private slots:
    void meetsItsDefinitionOnDenseAndSparseValues() {
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            Random random(seed);
            Matrix values(100, 6);
            Lexicon words;
            for (float& value : values.getValues())
                value = std::max(0.0F, float(random.drawUniform()) - 0.08F * float(seed));
            for (std::size_t row = 0; row < values.getRowCount(); ++row)
                words.append(std::to_string(row));
            const auto getRank = [&](std::size_t row, std::size_t dimension) {
                std::size_t above = 0;
                for (std::size_t other = 0; other < values.getRowCount(); ++other)
                    above += values(other, dimension) > values(row, dimension);
                return values(row, dimension) > 0 ? above : values.getRowCount();
            };
            for (const Embedding& vectors :
                 {Embedding(words, values), Embedding(words, SparseMatrix::fromDense(values))}) {
                const std::vector<Intrusion> drawn = drawIntrusions(vectors, 3, seed);
                QCOMPARE(drawn.size(), 3 * values.getColumnCount());
                for (const Intrusion& intrusion : drawn) {
                    QCOMPARE(getRank(intrusion.top.back(), intrusion.dimension), 4U);
                    QVERIFY(getRank(intrusion.intruder, intrusion.dimension) >= 50);
                    QVERIFY(std::ranges::any_of(std::array{0, 1, 2, 3, 4, 5},
                                                [&](int other) { return getRank(intrusion.intruder, other) < 10; }));
                }
            }
        }
    }
};

SPARSELENS_TEST(IntrusionTest)
#include "intrusion_test.moc"
