#include "core/base/random.h"
#include "core/factor/coder.h"
#include "core/factor/encode.h"
#include "core/factor/pursuit.h"
#include "tests/core/factor/planted.h"
#include "tests/support/test.h"

#include <rapidcheck.h>

#include <numeric>

using namespace sparselens;
using namespace sparselens::test;

class ActiveTest : public QObject {
    Q_OBJECT

    static std::size_t countMaxNonZeros(const Model& model) {
        std::size_t count = 0;
        for (std::size_t row = 0; row < model.codes->getRowCount(); ++row)
            count = std::max(count, model.codes->getSparse()->getRow(row).size());
        return count;
    }

    static void checkRandomFit(std::size_t dimensions) {
        std::vector<FitView> views;
        std::vector<EmbeddingPtr> vectors;
        for (int v = *rc::gen::inRange(1, 4); v > 0; --v) {
            vectors.push_back(makePlantedVectors(*rc::gen::inRange(8, 120), *rc::gen::inRange(3, 40),
                                                 *rc::gen::inRange(0, 1000), *rc::gen::inRange(0, 5)));
            views.push_back(
                {vectors.back(), "view", Normalization(*rc::gen::inRange(0, 4)), *rc::gen::element(1.0, 0.5, 3.0)});
        }
        FitOptions options =
            makeActiveOptions(dimensions, *rc::gen::inRange<std::size_t>(1, std::min<std::size_t>(dimensions, 20) + 1));
        options.lexicon = *rc::gen::element(JointLexicon::Shared, JointLexicon::Union);
        options.maxIterations = 4;
        const Model model = fit(views, options).model;

        const Audit found = auditModel(model, vectors);
        RC_ASSERT(countMaxNonZeros(model) <= *options.active);
        RC_ASSERT(found.smallestCode > 0);
        RC_ASSERT(found.worstActiveSlope <= 1e-3); // No shrinkage.
        RC_ASSERT(found.longestAtom <= 1 + 1e-5);
        RC_ASSERT(std::abs(found.objective - model.objective) <= 2e-4);
        RC_ASSERT(std::abs(found.fvu - model.fvu.value()) <= 1e-3);
    }

private slots:
    void meetsTheDefinitionOnAnyShape() {
        QVERIFY(rc::check([] { checkRandomFit(*rc::gen::inRange(1, 50)); }));
    }

    void meetsTheDefinitionWithALargeDictionary() {
        QVERIFY(rc::check([] { checkRandomFit(maxGramAtoms + *rc::gen::inRange(1, 70)); }));
    }

    /// Without a limit, the pursuit solves non-negative least squares, which needs atoms to be removed.
    void pursuitMeetsTheKktConditions() {
        constexpr std::size_t atomCount = 30;
        constexpr std::size_t width = 32;
        std::size_t removalCount = 0;
        for (std::uint64_t seed = 0; seed < 200; ++seed) {
            Random random(seed);
            Matrix vectors(atomCount + 1, width); // The last one is the row.
            for (float& value : vectors.getValues())
                value = float(random.drawUniform() - 0.2);
            // The row is near a mixture of all atoms, so its code takes many of them.
            for (std::size_t k = 0; k < width; ++k) {
                for (std::size_t j = 0; j < atomCount; ++j)
                    vectors(atomCount, k) += 0.05F * vectors(j, k);
            }
            const auto computeDot = [&](std::size_t i, std::size_t j) {
                return std::inner_product(vectors.getRow(i).begin(), vectors.getRow(i).end(), vectors.getRow(j).begin(),
                                          0.0F);
            };
            std::vector<float> correlations;
            std::vector<float> squares;
            for (std::size_t j = 0; j < atomCount; ++j) {
                correlations.push_back(computeDot(j, atomCount));
                squares.push_back(computeDot(j, j));
            }
            const float lambda = seed % 2 == 0 ? 0 : 0.05F;
            const IndexSet pool = makeIndexRange(atomCount);
            GreedyCode code;
            code.reset(atomCount, computeDot(atomCount, atomCount) / 2);
            Pursuit pursuit;
            pursuit.start(code, pool, correlations.data(), lambda, squares.data(), {});
            pursuit.extend(atomCount, [&](std::size_t index, float* products) {
                ++removalCount;
                for (std::size_t j = 0; j < atomCount; ++j)
                    products[j] = computeDot(index, j);
            });
            removalCount -= code.atoms.size();
            for (std::size_t j = 0; j < atomCount; ++j) {
                double slope = correlations[j] - lambda;
                for (std::size_t k = 0; k < code.atoms.size(); ++k)
                    slope -= code.values[k] * computeDot(code.atoms[k], j);
                QVERIFY(std::ranges::contains(code.atoms, j) ? std::abs(slope) < 1e-4 : slope < 2e-3);
            }
        }
        QCOMPARE_GT(removalCount, 20U);
    }

    void recoversPlantedDirections() {
        const FitView view{makePlantedVectors(2000, 30, 1), "view", Normalization::None};
        // Each row mixes three of twelve directions, and its noise is under 0.2% of the variance. An occasional seed
        // ends in a local minimum.
        FitOptions options = makeActiveOptions(12, 3);
        std::size_t recoveredCount = 0;
        for (options.seed = 0; options.seed < 4; ++options.seed)
            recoveredCount += fit({&view, 1}, options).model.fvu.value() < 0.002 ? 1 : 0;
        QCOMPARE_GE(recoveredCount, 3U);
    }

    void encodesTrainingRowsAsTheFitDid() {
        const EmbeddingPtr vectors = makePlantedVectors(2500, 24, 2);
        for (const std::size_t dimensions : {std::size_t(40), maxGramAtoms + 100}) {
            FitOptions options = makeActiveOptions(dimensions, 5);
            options.maxIterations = 6;
            const Model model = fitOne(vectors, options).model;
            const EncodeInput input{vectors, "again", {}};
            const Model encoded = encode(model, {&input, 1}).model;
            QVERIFY(encoded.coding == CodingRule(ActiveLimit{5}));
            QVERIFY(*encoded.codes->getSparse() == *model.codes->getSparse());
            VERIFY_NEAR(encoded.fvu.value(), model.fvu.value(), 1e-9);
        }
    }

    void encodesOneViewOfAJointModel() {
        const std::vector<FitView> views{{makePlantedVectors(1500, 24, 1), "text"},
                                         {makePlantedVectors(1500, 10, 2), "image", Normalization::Unit, 2}};
        for (const std::size_t dimensions : {std::size_t(16), maxGramAtoms + 1}) {
            FitOptions options = makeActiveOptions(dimensions, 4);
            options.maxIterations = 20;
            const EncodeInput images{makePlantedVectors(60, 10, 2, 5000), "new images", {}};
            const Model encoded = encode(fit(views, options).model, {&images, 1}).model;
            const Audit found = auditModel(encoded, {nullptr, images.vectors});
            QCOMPARE(countMaxNonZeros(encoded), 4U);
            QVERIFY(found.worstActiveSlope < 1e-3);
            QVERIFY(found.fvu < 0.1);
            VERIFY_NEAR(encoded.fvu.value(), found.fvu, 1e-4);
        }
    }

    void rejectsInvalidLimits() {
        const EmbeddingPtr vectors = makePlantedVectors(40, 8, 1);
        for (const std::size_t active : {0, 7})
            VERIFY_CONTAINS(captureError([&] { fitOne(vectors, makeActiveOptions(6, active)); }),
                            "active must be from 1 to dimensions");
        FitOptions options = makeActiveOptions(6, 2);
        options.tree = {2};
        VERIFY_CONTAINS(captureError([&] { fitOne(vectors, options); }), "active cannot be combined with tree");
    }
};

SPARSELENS_TEST(ActiveTest)
#include "active_test.moc"
