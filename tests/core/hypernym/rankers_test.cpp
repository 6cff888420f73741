#include "core/base/random.h"
#include "core/hypernym/pairs_ranker.h"
#include "core/steps/hypernyms/hypernym_step.h"
#include "core/steps/load/load_step.h"
#include "core/steps/registry.h"
#include "tests/core/hypernym/semeval.h"

#include <fmt/format.h>

#include <set>

using namespace sparselens;
using namespace sparselens::test;

class RankersTest : public QObject {
    Q_OBJECT
    static constexpr std::size_t kinds = 8;
    TemporaryDirectory temporaryDirectory_;
    std::vector<Input> inputs_;
    HypernymSettings settings_;

    static Input loadInput(const std::filesystem::path& file) {
        return {"vectors", runStep(loadStep({.path = file, .hashFiles = false}), {})};
    }

    static SparseMatrix getSets(std::span<const unsigned> masks, std::size_t width) {
        SparseMatrix sets;
        sets.width = width;
        for (const unsigned mask : masks) {
            std::vector<std::uint32_t> columns;
            for (std::uint32_t j = 0; j < width; ++j) {
                if (mask >> j & 1U)
                    columns.push_back(j);
            }
            const std::vector<float> ones(columns.size(), 1);
            sets.appendRow({columns, ones});
        }
        return sets;
    }

    [[nodiscard]] HypernymSettings makePairsSettings() const {
        HypernymSettings settings = settings_;
        settings.method = HypernymMethod::SparsePairs;
        settings.dimensions = 4 * kinds;
        return settings;
    }

    ResultPtr learn(const HypernymSettings& settings) {
        return runStep(makeHypernymStep(hypernymKind, settings), inputs_);
    }

private slots:
    /// The words of a kind lie along one axis and their hypernym along another, so that cosines are uninformative.
    void initTestCase() {
        Random random(1, 0);
        std::string vectors;
        std::string pairs;
        const auto addWord = [&](const std::string& word, std::size_t axis) {
            vectors += word;
            for (std::size_t j = 0; j < 2 * kinds; ++j)
                vectors += fmt::format(" {}", (j == axis ? 1 : 0) + 0.001 * double(random.drawBelow(100)));
            vectors += '\n';
        };
        for (std::size_t i = 0; i < 20 * kinds; ++i) {
            addWord(fmt::format("w{}", i), i % kinds);
            addWord(fmt::format("other{}", i), kinds + i % kinds);
            pairs += fmt::format("w{}\tkind{}\n", i, i % kinds);
        }
        for (std::size_t kind = 0; kind < kinds; ++kind)
            addWord(fmt::format("kind{}", kind), kinds + kind);
        addWord("new", 3);
        inputs_ = {loadInput(temporaryDirectory_.write("v.txt", vectors))};
        settings_.train = temporaryDirectory_.write("pairs.txt", pairs);
    }

    void learnAndAreRestoredWithoutTraining() {
        for (const HypernymSettings& settings : {settings_, makePairsSettings()}) {
            const ResultPtr result = learn(settings);
            QVERIFY(result->report["map"].get<double>() > 0.8);
            QVERIFY(result->report["baseline_map"].get<double>() < 0.3);
            QCOMPARE(readStoredRankerWeights(*learn(settings)), readStoredRankerWeights(*result));
            const auto ranker =
                readStoredRanker(makeHypernymStep(hypernymKind, settings).settings, *result, inputs_, {});
            const std::vector<HypernymQuery> queries{{"new"}, {"w5 w13"}, {"unheard of"}};
            const std::vector<HypernymAnswers> answers = ranker->rank(queries, {});
            QCOMPARE(answers[0].front().term, "kind3");
            QCOMPARE(answers[1].front().term, "kind5");
            QVERIFY(!answers[2].empty());
        }
    }

    void onlyThePairsCanLinkUnlikeDimensions() {
        const Json scores = runStep(makeHypernymStep(ablationKind, makePairsSettings()), inputs_)->report["scores"];
        QCOMPARE(scores.size(), 5U);
        QVERIFY(scores[1]["map"].get<double>() < 0.6);
        QVERIFY(scores[2]["map"].get<double>() > 0.8);
    }

    void eachSettingHasItsEffect() {
        HypernymSettings settings = makePairsSettings();
        settings.queries = temporaryDirectory_.write("q.txt", "new\nunheard\n");
        const auto answers = [&] { return readStoredHypernyms(*learn(settings)).predictions; };
        QCOMPARE(answers()[0].size(), kinds);
        QCOMPARE(answers()[1].size(), kinds);
        settings.backoff = false;
        QVERIFY(answers()[1].empty());
        settings.counts = temporaryDirectory_.write("counts.txt", "kind6\t900\nkind3\t5\n");
        QCOMPARE(answers()[0].front(), "kind6");
        settings.rerank = false;
        settings.negatives = 4;
        QCOMPARE(answers()[0].front(), "kind3");
        settings.filter = false;
        QCOMPARE(answers()[0].size(), scoredRanks);
        settings.vocabulary = temporaryDirectory_.write("vocabulary.txt", "kind1\n");
        QCOMPARE(answers()[0], TermList{"kind1"});
    }

    void saysWhenTheVectorsAreOfAnotherLanguage() {
        HypernymSettings settings = settings_;
        settings.queries = temporaryDirectory_.write("q.txt", "cane\ngatto\nnew\n");
        VERIFY_CONTAINS(QString::fromStdString(learn(settings)->warnings.at(0).text), "cover only 1 of its 3");
    }

    void coversAgreeWithBruteForce() {
        constexpr std::size_t width = 6;
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            Random random(seed, 0);
            std::vector<unsigned> objects(10);
            std::ranges::generate(objects, [&] { return unsigned(random.drawBelow(1U << width)); });
            std::set<unsigned> intents{(1U << width) - 1};
            for (const unsigned object : objects) {
                for (const unsigned intent : std::set(intents))
                    intents.insert(intent & object);
            }
            const SparseMatrix sets = getSets(objects, width);
            const IntentOrder order(sets);
            const auto isBelow = [](unsigned a, unsigned b) { return a != b && (a & b) == a; };
            for (std::size_t a = 0; a < objects.size(); ++a) {
                for (std::size_t b = 0; b < objects.size(); ++b) {
                    const auto isBetween = [&](unsigned c) { return isBelow(objects[a], c) && isBelow(c, objects[b]); };
                    if (isBelow(objects[a], objects[b]))
                        QCOMPARE(order.covers(sets.getRow(a), sets.getRow(b)),
                                 std::ranges::none_of(intents, isBetween));
                }
            }
        }
    }

    void reachTheirScoresOnSemEval() {
        REQUIRE_REAL_DATA();
        const std::vector<Input> glove{loadInput(getRealDataPath("glove/glove-100d.txt.gz"))};
        for (const auto& [task, method, minimum] : {std::tuple("1A.english", HypernymMethod::Stacked, 0.21),
                                                    {"2A.medical", HypernymMethod::Stacked, 0.40},
                                                    {"2B.music", HypernymMethod::Stacked, 0.62},
                                                    {"1A.english", HypernymMethod::SparsePairs, 0.12}}) {
            const HypernymSettings settings{getSemEvalPath(task, "training", "data"),
                                            getSemEvalPath(task, "training", "gold"),
                                            getSemEvalPath(task, "test", "data"),
                                            getSemEvalPath(task, "test", "gold"),
                                            {},
                                            method};
            const double map = runStep(makeHypernymStep(hypernymKind, settings), glove)->report["map"];
            QVERIFY2(map >= minimum, fmt::format("{}: {}", task, map).c_str());
        }
    }
};

SPARSELENS_TEST(RankersTest)
#include "rankers_test.moc"
