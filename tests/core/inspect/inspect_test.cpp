#include "core/inspect/coherence.h"
#include "core/inspect/dimensions.h"
#include "core/inspect/neighbours.h"
#include "core/inspect/word_search.h"
#include "tests/support/test.h"

#include <rapidcheck.h>

#include <cmath>

using namespace sparselens;

class InspectTest : public QObject {
    Q_OBJECT
    const Lexicon words{"cat", "dog", "car", "bus", "void"};
    const Matrix values{{3, 0, 0}, {4, 1, 0}, {0, 2, 0}, {0, 2, 0}, {0, 0, 0}};
    const std::array<Embedding, 2> denseAndSparse{Embedding(words, values),
                                                  Embedding(words, SparseMatrix::fromDense(values))};

private slots:
    void keepsTheBestAsASortWould() {
        QVERIFY(rc::check([](const std::vector<std::int8_t>& scores, std::uint8_t size) {
            const std::size_t count = size % 8;
            Best best(count);
            Ranking all;
            for (std::size_t i = scores.size(); i-- > 0;)
                best.insert(all.emplace_back(Scored{i, float(scores[i] % 5)}));
            std::ranges::sort(all, ranksBefore);
            all.resize(std::min(count, all.size()));
            RC_ASSERT(best.take() == all);
        }));
    }

    void ranksWordsAndDimensions() {
        for (const Embedding& vectors : denseAndSparse) {
            const auto top = topWords(vectors, 2);
            QCOMPARE(listWords(words, top[0], 9), "dog, cat");
            QCOMPARE(listWords(words, top[1], 9), "car, bus");
            QVERIFY(top[2].empty());
            QVERIFY(countActiveWords(vectors) == (std::vector<std::size_t>{2, 3, 0}));
            QVERIFY(listWordDimensions(vectors, 1) == (Ranking{{0, 4}, {1, 1}}));
        }
    }

    void countsZerosApartFromTheBins() {
        for (const Embedding& vectors : denseAndSparse) {
            const Histogram histogram = computeHistogram(vectors, 1, 4);
            QVERIFY(histogram.counts == (std::vector<std::size_t>{0, 0, 1, 2}));
            QCOMPARE(histogram.zeros, 2U);
            QVERIFY(computeHistogram(vectors, 2, 4).counts.empty());
        }
    }

    void findsNeighboursByCosine() {
        for (const Embedding& vectors : denseAndSparse) {
            const Ranking neighbours = findNearestNeighbours(vectors, 2, 9);
            QCOMPARE(listWords(words, neighbours, 9), "bus, dog");
            VERIFY_NEAR(neighbours[1].value, 1 / std::sqrt(17.0), 1e-6);
            QVERIFY(findNearestNeighbours(vectors, 4, 9).empty());
        }
    }

    void measuresCoherenceAgainstChance() {
        const Embedding view(Lexicon{"bus", "cat", "dog"}, Matrix{{0, 5}, {1, 0}, {2, 0}});
        const std::vector<Ranking> top{{{0, 1}, {1, 1}}, {{1, 1}, {2, 1}, {3, 1}}, {{2, 1}, {3, 1}}};
        const Coherence coherence = computeViewCoherence(view, {}, words, top);
        VERIFY_NEAR(coherence[0].value(), 1 - 1.0 / 3, 1e-9);
        VERIFY_NEAR(coherence[1].value(), 0 - 1.0 / 3, 1e-9);
        QVERIFY(!coherence[2]);
    }

    void searchesWholeWordsThenStartsThenParts() {
        const WordSearch search(Lexicon{"scatcat", "cattle", "dog", "Cat", "ÉCOLE"});
        QVERIFY(search.find(" CAT ") == (std::vector<std::size_t>{3, 1, 0}));
        QVERIFY(search.find("éc") == std::vector<std::size_t>{4});
        QVERIFY(search.find("ledog").empty());
        QCOMPARE(search.find("").size(), 5U);
    }
};

SPARSELENS_TEST(InspectTest)
#include "inspect_test.moc"
