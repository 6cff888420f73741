#include "core/factor/coder.h"
#include "core/factor/encode.h"
#include "tests/core/factor/planted.h"
#include "tests/support/test.h"

#include <hwy/targets.h>
#include <rapidcheck.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

using namespace sparselens;
using namespace sparselens::test;

/// Dictionaries of more than maxGramAtoms atoms.
class LargeDictionaryTest : public QObject {
    Q_OBJECT
    static constexpr std::size_t dimensions = maxGramAtoms + 30;

    static std::array<FitOptions, 2> makeOptionsOfBothRules(std::size_t maxIterations) {
        std::array all{fitOptions(dimensions, 0.1), makeActiveOptions(dimensions, 6)};
        for (FitOptions& options : all)
            options.maxIterations = maxIterations;
        return all;
    }

    static bool areIdentical(const Model& first, const Model& second) {
        return first.dictionary == second.dictionary && *first.codes->getSparse() == *second.codes->getSparse() &&
               first.trace == second.trace;
    }

private slots:
    void meetsTheKktConditionsOnAnyShape() {
        QVERIFY(rc::check([] {
            std::vector<FitView> views;
            std::vector<EmbeddingPtr> vectors;
            for (int v = *rc::gen::inRange(1, 4); v > 0; --v) {
                vectors.push_back(makePlantedVectors(*rc::gen::inRange(8, 120), *rc::gen::inRange(3, 40),
                                                     *rc::gen::inRange(0, 1000), *rc::gen::inRange(0, 5)));
                views.push_back(
                    {vectors.back(), "view", Normalization(*rc::gen::inRange(0, 4)), *rc::gen::element(1.0, 0.5, 3.0)});
            }
            FitOptions options = fitOptions(dimensions, *rc::gen::element(0.01, 0.03, 0.08));
            options.lexicon = *rc::gen::element(JointLexicon::Shared, JointLexicon::Union);
            options.maxIterations = 3;
            options.tree = *rc::gen::element(Branching(), Branching(), Branching{3}, Branching{4, 2});
            const Model model = fit(views, options).model;

            const Audit found = auditModel(model, vectors);
            RC_ASSERT(found.worstKktViolation <= 2e-3 * options.lambda * double(1 + options.tree.size()));
            RC_ASSERT(found.smallestCode > 0);
            RC_ASSERT(found.childrenAboveParent == 0U);
            RC_ASSERT(found.longestAtom <= 1 + 1e-5);
            RC_ASSERT(std::abs(found.objective - model.objective) <= 1e-5 + 1e-4 * found.objective);
        }));
    }

    void lowersTheHeldOutObjective() {
        const EmbeddingPtr vectors = makePlantedVectors(4000, 16, 1);
        const EncodeInput heldOut{makePlantedVectors(500, 16, 1, 4000), "held out", {}};
        const auto computeHeldOutObjective = [&](FitOptions options) {
            options.tolerance = 0.01;
            return encode(fitOne(vectors, options).model, {&heldOut, 1}).model.objective;
        };
        QCOMPARE_LT(computeHeldOutObjective(fitOptions(dimensions, 0.1)),
                    1.01 * computeHeldOutObjective(fitOptions(maxGramAtoms, 0.1)));
        FitOptions greedy = makeActiveOptions(dimensions, 2);
        const double learnt = computeHeldOutObjective(greedy);
        greedy.maxIterations = 1;
        QCOMPARE_LT(learnt, 0.9 * computeHeldOutObjective(greedy));
    }

    void solvesOnEveryInstructionSet() {
        const EmbeddingPtr vectors = makePlantedVectors(1200, 37, 1);
        for (const FitOptions& options : makeOptionsOfBothRules(2)) {
            const double expected = fitOne(vectors, options).model.objective;
            for (const auto target : hwy::SupportedAndGeneratedTargets()) {
                hwy::SetSupportedTargetsForTest(target);
                const Audit found = auditModel(fitOne(vectors, options).model, {vectors});
                hwy::SetSupportedTargetsForTest(0);
                QVERIFY2((options.active ? found.worstActiveSlope : found.worstKktViolation) < 2e-4,
                         hwy::TargetName(target));
                VERIFY_NEAR(found.objective, expected, 0.05 * expected);
            }
        }
    }

    void isIndependentOfTheThreadCount() {
        const std::vector<FitView> views{{makePlantedVectors(2500, 41, 4), "a"},
                                         {makePlantedVectors(2000, 9, 5, 900), "b"}};
        const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 5);
        for (FitOptions options : makeOptionsOfBothRules(4)) {
            options.lexicon = JointLexicon::Union;
            const auto fitOn = [&](int threads) {
                return tbb::task_arena(threads).execute([&] { return fit(views, options).model; });
            };
            QVERIFY(areIdentical(fitOn(1), fitOn(5)));
        }
    }

    void resumesFromACheckpointBitwise() {
        const std::vector<FitView> views{{makePlantedVectors(9000, 12, 1), "view"}};
        for (FitOptions options : makeOptionsOfBothRules(8)) {
            options.tolerance = 0.01;
            std::vector<std::string> checkpoints;
            const Model whole = fit(views, options, {},
                                    {.saveCheckpoint = [&](const std::string& state) { checkpoints.push_back(state); }})
                                    .model;
            QVERIFY(areIdentical(fit(views, options, {}, {.checkpoint = checkpoints.at(4)}).model, whole));
        }
    }

    void findsTheLambdaForASparsity() {
        FitOptions options = fitOptions(dimensions, 0);
        options.sparsity = 0.996;
        options.tolerance = 0.01;
        const Model model = fitOne(makePlantedVectors(4000, 16, 6), options).model;
        VERIFY_NEAR(model.codes->getSparse()->computeSparsity(), 0.996, 2e-4);
    }

    void fitsTheLargestDictionary() {
        // One matrix of p x p floats would take 69 GB.
        const EmbeddingPtr vectors = makePlantedVectors(60, 4, 1);
        FitOptions options = makeActiveOptions(maxFitDimensions, 2);
        options.maxIterations = 2;
        Model model = fitOne(vectors, options).model;
        QCOMPARE(model.codes->getDimensionCount(), 131072U);
        QVERIFY(model.fvu.value() < 0.01);

        // The highest atom index must survive the screen's keys.
        std::ranges::swap_ranges(model.dictionary.getRow(0), model.dictionary.getRow(maxFitDimensions - 1));
        const EncodeInput input{vectors, "again", {}};
        QVERIFY(
            std::ranges::contains(encode(model, {&input, 1}).model.codes->getSparse()->columns, maxFitDimensions - 1));
    }
};

SPARSELENS_TEST(LargeDictionaryTest)
#include "large_dictionary_test.moc"
