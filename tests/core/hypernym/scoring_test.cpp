#include "core/hypernym/scoring.h"
#include "core/hypernym/training_set.h"
#include "core/io/hypernyms/hypernym_files.h"
#include "tests/core/hypernym/semeval.h"

using namespace sparselens;
using namespace sparselens::test;

class ScoringTest : public QObject {
    Q_OBJECT

private slots:
    void matchesTheOrganisersOnAWorkedExample() {
        const std::vector<TermList> gold{{"animal", "mammal", "pet"}, {"fruit"}, {"city", "capital city"}};
        const std::vector<TermList> specified{
            {"Animal", "animal", "plant", "pet", "thing", "mammal"}, {"food", "fruit"}, {"capital city"}};
        const HypernymScores old = scoreHypernyms(gold, specified, ScoringRule::Of2018);
        VERIFY_NEAR(old.map, 0.403704, 1e-6);
        VERIFY_NEAR(old.mrr, 0.666667, 1e-6);
        VERIFY_NEAR(old.precision[2], 0.388889, 1e-6);
        const HypernymScores revised = scoreHypernyms(gold, specified, ScoringRule::Of2019);
        VERIFY_NEAR(revised.map, 0.796296, 1e-6);
        VERIFY_NEAR(revised.mrr, 0.833333, 1e-6);
        VERIFY_NEAR(revised.precision[2], 0.722222, 1e-6);
        VERIFY_NEAR(revised.precision[14], 0.833333, 1e-6);
    }

    void foldsCaseBeyondAscii() {
        const std::vector<TermList> gold{{"città"}};
        QCOMPARE(scoreHypernyms(gold, std::vector<TermList>{{"CITTÀ"}}, ScoringRule::Of2018).map, 1.0);
    }

    void matchesThePublishedBaselines() {
        REQUIRE_REAL_DATA();
        for (const auto& [task, map, mrr] : {std::tuple("1A.english", 9.80, 22.63),
                                             {"1B.italian", 8.92, 21.30},
                                             {"1C.spanish", 16.37, 33.28},
                                             {"2A.medical", 28.93, 35.80},
                                             {"2B.music", 40.02, 58.81}}) {
            const auto read = [task = task](const char* split) {
                return readHypernymQueries(getSemEvalPath(task, split, "data"), getSemEvalPath(task, split, "gold"));
            };
            const HypernymTask test = read("test");
            const HypernymScores scores =
                scoreHypernyms(test.gold, predictMostFrequentHypernyms(TrainingSet(read("training")), test.queries),
                               ScoringRule::Of2018);
            VERIFY_NEAR(100 * scores.map, map, 0.005);
            VERIFY_NEAR(100 * scores.mrr, mrr, 0.005);
            QVERIFY(read("trial").queries.size() >= 15);
        }
    }

    void matchesTheScoresOfTheSampleOutputs() {
        REQUIRE_REAL_DATA();
        for (const auto& [task, old, revised] : {std::tuple("1A.english", 3.58, 4.76), {"2A.medical", 21.30, 25.54}}) {
            const auto [gold, specified] = readGoldAndPredictions(
                getSemEvalPath(task, "trial", "gold"),
                getRealDataPath(std::string("hypernym/trial/sample_output/") + task + ".sample.output.txt"));
            VERIFY_NEAR(100 * scoreHypernyms(gold, specified, ScoringRule::Of2018).map, old, 0.005);
            VERIFY_NEAR(100 * scoreHypernyms(gold, specified, ScoringRule::Of2019).map, revised, 0.005);
        }
    }
};

SPARSELENS_TEST(ScoringTest)
#include "scoring_test.moc"
