#include "core/base/text.h"
#include "core/data/normalization.h"
#include "tests/support/test.h"

#include <rapidcheck.h>

#include <cmath>

using namespace sparselens;

class EmbeddingTest : public QObject {
    Q_OBJECT
private slots:
    void looksUpExactlyThenInLowerCase() {
        const Lexicon words{"apple", "Apple", "école", "\xff"};
        QCOMPARE(words.find("Apple"), 1U);
        QCOMPARE(words.find("APPLE"), 0U);
        QCOMPARE(words.find("ÉCOLE"), 2U);
        QCOMPARE(words.find("\xff"), 3U);
        QVERIFY(!words.find("\xfe"));
    }

    void findsTheFirstRowOfEveryWord() {
        QVERIFY(rc::check([](const std::vector<std::string>& list) {
            Lexicon words;
            for (const std::string& word : list)
                words.append(word);
            for (const std::string& word : list)
                RC_ASSERT(words.findExactly(word).value() == std::size_t(std::ranges::find(list, word) - list.begin()));
        }));
    }

    void transposesAndSelectsSparseRows() {
        const auto sparse = SparseMatrix::fromDense({{0, 1, 2}, {3, 0, 0}});
        QVERIFY(sparse.getTranspose() == SparseMatrix::fromDense({{0, 3}, {1, 0}, {2, 0}}));
        QCOMPARE(sparse.computeSparsity(), 0.5);

        const Embedding second = Embedding(Lexicon{"a", "b"}, sparse).selectRows(std::vector<std::size_t>{1});
        QVERIFY(second.words() == Lexicon{"b"});
        QVERIFY(*second.getSparse() == SparseMatrix::fromDense({{3, 0, 0}}));
    }

    void normalisesWithoutNan() {
        const auto vectors = std::make_shared<const Embedding>(Lexicon{"plain", "zero", "constant", "huge"},
                                                               Matrix{{3, 4}, {0, 0}, {0.1F, 0.1F}, {3e30F, 4e30F}});
        const Matrix unit = *normalizeVectors(vectors, Normalization::Unit)->getDense();
        QCOMPARE(unit(0, 0), 0.6F);
        QCOMPARE(unit(1, 0), 0.0F);
        QCOMPARE(unit(3, 1), 0.8F);

        const Matrix centred = *normalizeVectors(vectors, Normalization::Word)->getDense();
        QCOMPARE(centred(0, 1), std::sqrt(0.5F));
        QCOMPARE(centred(1, 0), 0.0F);
        QCOMPARE(centred(2, 0), 0.0F);
        QCOMPARE((*normalizeVectors(vectors, Normalization::Columns)->getDense())(1, 0), 0.0F);
    }

    void countsInWords() {
        QCOMPARE(formatCount(1, "word"), "1 word");
        QCOMPARE(formatCount(341479, "word"), "341,479 words");
        QCOMPARE(formatCount(2, "query", "queries"), "2 queries");
    }
};

SPARSELENS_TEST(EmbeddingTest)
#include "embedding_test.moc"
