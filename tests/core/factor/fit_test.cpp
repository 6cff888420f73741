#include "tests/core/factor/planted.h"
#include "tests/support/test.h"

#include <hwy/targets.h>
#include <rapidcheck.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <numeric>

using namespace sparselens;
using namespace sparselens::test;

class FitTest : public QObject {
    Q_OBJECT
private slots:
    void meetsTheDefinitionOnAnyShape() {
        QVERIFY(rc::check([] {
            std::vector<FitView> views;
            std::vector<EmbeddingPtr> vectors;
            for (int v = *rc::gen::inRange(1, 4); v > 0; --v) {
                vectors.push_back(makePlantedVectors(*rc::gen::inRange(8, 120), *rc::gen::inRange(2, 40),
                                                     *rc::gen::inRange(0, 1000), *rc::gen::inRange(0, 5)));
                views.push_back(
                    {vectors.back(), "view", Normalization(*rc::gen::inRange(0, 4)), *rc::gen::element(1.0, 0.5, 3.0)});
            }
            FitOptions options = fitOptions(*rc::gen::inRange(1, 50), *rc::gen::element(0.01, 0.03, 0.08));
            options.lexicon = *rc::gen::element(JointLexicon::Shared, JointLexicon::Union);
            options.maxIterations = 25;
            options.tree = *rc::gen::element(Branching(), Branching(), Branching{3}, Branching{4, 2});
            const Model model = fit(views, options).model;

            const Audit found = auditModel(model, vectors);
            RC_ASSERT(found.worstKktViolation <= 2e-3 * options.lambda * double(1 + options.tree.size()));
            RC_ASSERT(found.smallestCode > 0);
            RC_ASSERT(found.childrenAboveParent == 0U);
            RC_ASSERT(found.longestAtom <= 1 + 1e-5);
            RC_ASSERT(std::abs(found.objective - model.objective) <= 1e-5 + 1e-4 * found.objective);
            RC_ASSERT(std::abs(found.fvu - model.fvu.value()) <= 1e-4 + 1e-3 * found.fvu);
        }));
    }

    void ordersDimensionsByExplainedVariance() {
        const EmbeddingPtr vectors = makePlantedVectors(500, 20, 1);
        for (const FitOptions& options : {fitOptions(16, 0.05), makeActiveOptions(16, 3)}) {
            const Model model = fitOne(vectors, options).model;
            const SparseMatrix columns = model.codes->getSparse()->getTranspose();
            std::vector<double> variances;
            for (std::size_t j = 0; j < 16; ++j) {
                const std::span<const float> values = columns.getRow(j).values;
                const std::span<const float> atom = model.dictionary.getRow(j);
                const double mean = std::accumulate(values.begin(), values.end(), 0.0) / 500;
                variances.push_back(
                    (std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / 500 - mean * mean) *
                    std::inner_product(atom.begin(), atom.end(), atom.begin(), 0.0));
            }
            QVERIFY(std::ranges::is_sorted(variances, std::greater()));
        }
    }

    void reportsPreviewsWithoutChangingTheResult() {
        const std::vector<FitView> views{{makePlantedVectors(3000, 16, 1), "view"}};
        std::vector<EmbeddingPtr> previews;
        const TaskContext task{{}, [&](const Progress& progress) {
                                   if (progress.preview)
                                       previews.push_back(progress.preview);
                               }};
        FitOptions options = fitOptions(12, 0.1);
        options.maxIterations = 30;
        const Model plain = fit(views, options, task).model;
        QVERIFY(previews.empty());
        QVERIFY(fit(views, options, task, {.previewSeconds = 0}).model.dictionary == plain.dictionary);
        QCOMPARE(previews.size(), 30U);
        QVERIFY(previews.front()->getRowCount() < 3000);
        QCOMPARE(previews.back()->getRowCount(), 3000U);
        QCOMPARE(previews.back()->getSparse()->countEmptyColumns(), 0U);
    }

    void laysOutTreesDepthFirst() {
        const Forest forest(parseBranching("2, 1"), 7);
        const std::vector<std::optional<std::size_t>> parents{{}, 0, 1, 0, 3, {}, 5};
        for (std::size_t j = 0; j < parents.size(); ++j)
            QVERIFY(forest.getParent(j) == parents[j]);
        for (const char* text : {"", "4,", "0", "4x2", "-1", "1,1,1,1,1,1,1,1,1"})
            VERIFY_CONTAINS(captureError([&] { parseBranching(text); }), "like 4,2");
    }

    void solvesOnEveryInstructionSet() {
        const EmbeddingPtr vectors = makePlantedVectors(300, 37, 1);
        const double best = fitOne(vectors, fitOptions(12, 0.05)).model.objective;
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            const Audit found = auditModel(fitOne(vectors, fitOptions(12, 0.05)).model, {vectors});
            hwy::SetSupportedTargetsForTest(0);
            QVERIFY2(found.worstKktViolation < 1e-4, hwy::TargetName(target));
            VERIFY_NEAR(found.objective, best, 1e-3 * best);
        }
    }

    void solvesWideOvercompleteCodes() {
        const EmbeddingPtr vectors = makePlantedVectors(900, 20, 2);
        FitOptions options = fitOptions(600, 0.2);
        options.maxIterations = 8;
        QVERIFY(auditModel(fitOne(vectors, options).model, {vectors}).worstKktViolation < 3e-4);
    }

    void lowersTheObjectiveFurtherUnderATighterTolerance() {
        const EmbeddingPtr vectors = makePlantedVectors(30000, 16, 3);
        // Slower step size decay follows another trajectory, so a single seed can end in a slightly worse minimum.
        double gain = 0;
        for (const std::uint64_t seed : {0, 1, 2, 3, 4}) {
            FitOptions options = fitOptions(40, 0.02);
            options.seed = seed;
            const Model defaultValue = fitOne(vectors, options).model;
            options.tolerance /= 100;
            const Model tight = fitOne(vectors, options).model;
            QVERIFY(defaultValue.converged);
            QVERIFY(tight.converged);
            QVERIFY(defaultValue.objective < 0.95 * defaultValue.trace.front().objective);
            gain += defaultValue.objective - tight.objective;
        }
        QVERIFY(gain > 0);
    }

    void givesTheSameBitsOnAnyNumberOfThreads() {
        const std::vector<FitView> views{{makePlantedVectors(2500, 21, 4), "a"},
                                         {makePlantedVectors(2000, 9, 5, 900), "b"}};
        for (const JointLexicon lexicon : {JointLexicon::Shared, JointLexicon::Union}) {
            FitOptions options = fitOptions(30, 0.05);
            options.lexicon = lexicon;
            options.maxIterations = 20;
            const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 5);
            const auto fitOn = [&](int threads) {
                return tbb::task_arena(threads).execute([&] { return fit(views, options).model; });
            };
            const Model one = fitOn(1);
            for (const int threads : {2, 5}) {
                const Model several = fitOn(threads);
                QVERIFY(several.dictionary == one.dictionary);
                QVERIFY(*several.codes->getSparse() == *one.codes->getSparse());
                QVERIFY(several.trace == one.trace);
            }
            options.seed = 1;
            QVERIFY(!(fitOn(1).dictionary == one.dictionary));
        }
    }

    void findsTheLambdaForASparsity_data() {
        QTest::addColumn<double>("sparsity");
        for (const double sparsity : {0.87, 0.93, 0.97, 0.99})
            QTest::addRow("%g", sparsity) << sparsity;
    }

    void findsTheLambdaForASparsity() {
        QFETCH(double, sparsity);
        const EmbeddingPtr vectors = makePlantedVectors(700, 30, 6);
        FitOptions options = fitOptions(40, 0);
        options.sparsity = sparsity;
        const Model model = fitOne(vectors, options).model;
        VERIFY_NEAR(model.codes->getSparse()->computeSparsity(), sparsity, 0.002);
        QVERIFY(auditModel(model, {vectors}).worstKktViolation < 1e-3);
    }

    void coversTheSharedWordsOrAll() {
        const std::vector<FitView> views{{makePlantedVectors(50, 8, 1), "text"},
                                         {makePlantedVectors(50, 6, 2, 30), "image"}};
        FitOptions options = fitOptions(6, 0.05);
        const Model shared = fit(views, options).model;
        QCOMPARE(shared.codes->getRowCount(), 20U);
        QCOMPARE(shared.codes->words()[0], "w30");
        QCOMPARE(shared.dictionary.getColumnCount(), 14U);
        options.lexicon = JointLexicon::Union;
        QCOMPARE(fit(views, options).model.codes->getRowCount(), 80U);
    }

    void countsUnusedDimensions() {
        const Fitted fitted = fitOne(makePlantedVectors(5, 8, 1), fitOptions(12, 0.05));
        QCOMPARE(fitted.model.codes->getSparse()->countEmptyColumns(), 7U);
        QCOMPARE(fitted.warnings.at(0).text, "no word uses 7 of the 12 dimensions");
    }

    void reseedsAtomsThatNoWordUses() {
        // Nearly all words are the same, so nearly all initial atoms are too.
        Matrix values(400, 6);
        Lexicon words;
        for (std::size_t i = 0; i < values.getRowCount(); ++i) {
            values(i, i < 6 ? i : 0) = 1;
            words.append(std::to_string(i));
        }
        const FitView view{std::make_shared<const Embedding>(words, values), "copies", Normalization::None};
        const Model model = fit({&view, 1}, fitOptions(6, 0.1)).model;
        QCOMPARE(model.codes->getSparse()->countEmptyColumns(), 0U);
        VERIFY_NEAR(model.objective, 0.1 - 0.1 * 0.1 / 2, 1e-5);
    }

    void leavesAZeroVectorWithoutACode() {
        const auto vectors =
            std::make_shared<const Embedding>(Lexicon{"a", "zero", "b"}, Matrix{{1, 2, 4}, {0, 0, 0}, {3, 1, 0}});
        const Fitted fitted = fitOne(vectors, fitOptions(2, 0.1));
        QCOMPARE(fitted.model.codes->getSparse()->getRow(1).size(), 0U);
        QVERIFY(std::isfinite(fitted.model.objective));
        QCOMPARE(fitted.warnings.at(0).text, "the code is all zeros for 1 word");
    }

    void marksAFitThatHitsTheIterationLimit() {
        FitOptions options = fitOptions(10, 0.05);
        options.maxIterations = 2;
        const Fitted fitted = fitOne(makePlantedVectors(200, 10, 1), options);
        QVERIFY(!fitted.model.converged);
        VERIFY_CONTAINS(QString::fromStdString(fitted.warnings.back().text), "not converged");
    }

    void stopsAtTheNextReportOnceCancelled() {
        const std::stop_source stop;
        int reports = 0;
        const TaskContext task{stop.get_token(), [&](const Progress&) {
                                   if (++reports == 3)
                                       stop.request_stop();
                               }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, fitOne(makePlantedVectors(500, 10, 1), fitOptions(10, 0.05), task));
        QCOMPARE(reports, 3);
    }

    void explainsWhatCannotBeFitted() {
        const EmbeddingPtr vectors = makePlantedVectors(40, 8, 1);
        VERIFY_CONTAINS(
            captureError([&] { fitOne(vectors, fitOptions(4, 1.5)); }),
            "lambda 1.5 makes every code zero; the largest useful lambda for these vectors is just below 1,");
        VERIFY_CONTAINS(captureError([&] { fitOne(vectors, fitOptions(0, 0.1)); }), "dimensions must be from 1");
        VERIFY_CONTAINS(captureError([&] { fitOne(vectors, fitOptions(4, NAN)); }), "lambda must be above 0");

        FitOptions dense = fitOptions(100, 0);
        dense.sparsity = 0.5;
        VERIFY_CONTAINS(captureError([&] { fitOne(vectors, dense); }), "the sparsity is at least 0.92");

        const std::vector<FitView> apart{{vectors, "text"}, {makePlantedVectors(5, 3, 1, 100), "image"}};
        VERIFY_CONTAINS(captureError([&] { fit(apart, fitOptions(4, 0.1)); }),
                        "in common:\n  text: \"w0\", \"w1\", \"w2\", \"w3\"\n  image: \"w100\"");
    }
};

SPARSELENS_TEST(FitTest)
#include "fit_test.moc"
