#include "core/io/hypernyms/hypernym_files.h"
#include "tests/support/test.h"

using namespace sparselens;
using namespace sparselens::test;

class HypernymFilesTest : public QObject {
    Q_OBJECT
    TemporaryDirectory temporaryDirectory_;

    QString captureQueriesError(std::string_view queries, std::string_view gold) {
        return captureError([&] {
            readHypernymQueries(temporaryDirectory_.write("q.txt", queries), temporaryDirectory_.write("g.txt", gold));
        });
    }

private slots:
    void readsSemEvalsQuirks() {
        const HypernymTask task = readHypernymQueries(
            temporaryDirectory_.write("q.txt", "quinine\tan agent\tConcept\nNew York\tEntity\t\nfig\tConcept"),
            temporaryDirectory_.write("g.txt", "drug\tsalt\ncapital\u00a0city\nfruit"));
        QCOMPARE(task.queries.size(), 3U);
        QCOMPARE(task.queries[0].term, "quinine");
        QCOMPARE(task.queries[1].type, QueryType::Entity);
        QCOMPARE(task.gold, (std::vector<TermList>{{"drug", "salt"}, {"capital city"}, {"fruit"}}));
    }

    void readsPairsHoweverTheyWereSaved() {
        for (const char* text :
             {"dog\tanimal\nfig\tfruit\ndog\tpet\n",
              "\xEF\xBB\xBFhyponym,hypernym\r\ndog,animal\r\nfig,fruit\r\ndog,pet",
              "hypernym;word\nanimal;dog\n\nfruit;fig\npet;dog\n", "dog animal\nfig fruit\ndog pet\n",
              "# mine\n\"dog\", \"animal\"\n\"fig\", \"fruit\"\n\"dog\", \"pet\"\n"}) {
            const HypernymTask task = readHypernymPairs(temporaryDirectory_.write("pairs.txt", text));
            QCOMPARE(task.queries.front().term, "dog");
            QCOMPARE(task.gold, (std::vector<TermList>{{"animal", "pet"}, {"fruit"}}));
        }
    }

    void namesTheLineOfAFault() {
        VERIFY_CONTAINS(captureQueriesError("a\tConcept\nb\tThing\n", "x\ny\n"), "line 2");
        VERIFY_CONTAINS(captureQueriesError("a\tConcept\nb\tThing\n", "x\ny\n"), "no query type");
        VERIFY_CONTAINS(captureQueriesError("a\tConcept\nb\tConcept\nc\tEntity\n", "x\ny\n"), "line 3");
        VERIFY_CONTAINS(captureQueriesError("a\tConcept\nb\tConcept\nc\tEntity\n", "x\n\ny\nz\n"), "line 2");
        VERIFY_CONTAINS(
            captureError([&] { readHypernymPairs(temporaryDirectory_.write("p.txt", "a\tb\tTrue\nc\td\tFalse\n")); }),
            "one true hypernym");
        VERIFY_CONTAINS(
            captureError([&] { readHypernymPairs(temporaryDirectory_.write("p.txt", "a b\nsea lion animal\n")); }),
            "line 2");
    }

    void keepsAnEmptyPredictionInItsPlace() {
        const std::filesystem::path gold = temporaryDirectory_.write("g.txt", "x\ny\nz");
        QCOMPARE(readGoldAndPredictions(gold, temporaryDirectory_.write("p.txt", "a\n\nc\n")).predictions,
                 (std::vector<TermList>{{"a"}, {}, {"c"}}));
        VERIFY_CONTAINS(
            captureError([&] { readGoldAndPredictions(gold, temporaryDirectory_.write("p.txt", "a\nb\n")); }),
            "line 3");
    }

    void addsUpTheCountsOfOneTerm() {
        const TermCounts counts =
            readTermCounts(temporaryDirectory_.write("c.txt", "7\tSea_Lion\n5\tdog\n2\tsea lion\n"));
        QCOMPARE(counts.counts, (std::vector<double>{9, 5}));
    }
};

SPARSELENS_TEST(HypernymFilesTest)
#include "hypernym_files_test.moc"
