#include "core/base/random.h"
#include "core/factor/encode.h"
#include "core/factor/solver.h"
#include "core/numeric/padded_algebra.h"
#include "tests/core/factor/planted.h"
#include "tests/support/test.h"

#include <numeric>

using namespace sparselens;
using namespace sparselens::test;

class RunOptionsTest : public QObject {
    Q_OBJECT
    const std::vector<FitView> views_{{makePlantedVectors(3000, 16, 1), "view"}};

private slots:
    void resumesFromAnyCheckpointToTheSameBits() {
        FitOptions bySparsity = fitOptions(24, 0);
        bySparsity.sparsity = 0.85;
        for (const FitOptions& options : {fitOptions(24, 0.1), bySparsity}) {
            std::vector<std::string> kept;
            const Model whole =
                fit(views_, options, {}, {.saveCheckpoint = [&](const std::string& state) { kept.push_back(state); }})
                    .model;
            QVERIFY(kept.size() > 20);
            for (const std::size_t index : {std::size_t(0), kept.size() / 2, kept.size() - 1}) {
                std::size_t iterations = 0;
                const TaskContext counting{{},
                                           [&](const Progress& progress) { iterations += progress.point.has_value(); }};
                const Model resumed = fit(views_, options, counting, {.checkpoint = kept[index]}).model;
                QVERIFY(resumed.dictionary == whole.dictionary);
                QVERIFY(*resumed.codes->getSparse() == *whole.codes->getSparse());
                QVERIFY(resumed.trace == whole.trace);
                QCOMPARE(iterations, whole.trace.size() - index - 2);
            }
        }
    }

    void keepingRowsChangesNoResult() {
        const RowSource source({{"view", {}, 16, 1, {Normalization::Word, {}}}}, {views_[0].vectors},
                               JointLexicon::Shared, {});
        const auto dictionaryIf = [&](bool keepsRows) {
            const TaskContext task;
            Solver solver(source, createInitialState(source, fitOptions(24, 0.1), nullptr, true), serialCommunicator,
                          task);
            if (keepsRows)
                solver.cacheRowsIfSmall();
            for (int iteration = 0; iteration < 8; ++iteration) {
                solver.codeBatch({13, {0.1F, 0.1F, true}});
                solver.updateDictionary({3, 0.1F, 0.5F, true});
            }
            return makeUnpaddedMatrix(solver.getState().dictionary);
        };
        QVERIFY(dictionaryIf(true) == dictionaryIf(false));
    }

    void aWarmStartIsAsGoodWithLessWork() {
        const Model start = fit(views_, fitOptions(24, 0.12)).model;
        for (const std::size_t dimensions : {24, 28}) {
            const Model cold = fit(views_, fitOptions(dimensions, 0.1)).model;
            const Model warm = fit(views_, fitOptions(dimensions, 0.1), {}, {.warmStart = &start}).model;
            QVERIFY(warm.objective < 1.02 * cold.objective);
            QVERIFY(warm.trace.back().passes < 0.7 * cold.trace.back().passes);
        }
    }

    void solvesWideViewsInTheSpanOfTheirWords() {
        // With a repeated row, which makes that span smaller than the number of words.
        std::vector<std::size_t> rows(200);
        std::iota(rows.begin() + 1, rows.end(), 0U);
        const auto wide = std::make_shared<const Embedding>(makePlantedVectors(200, 901, 3)->selectRows(rows));
        for (const auto& vectors :
             {std::vector{wide}, {makePlantedVectors(150, 400, 4), makePlantedVectors(150, 9, 5)}}) {
            std::vector<FitView> views;
            for (const EmbeddingPtr& view : vectors)
                views.push_back({view, "view"});
            const Model model = fit(views, fitOptions(30, 0.05)).model;
            const Audit found = auditModel(model, vectors);
            QVERIFY(found.worstKktViolation < 1e-4);
            QVERIFY(found.longestAtom <= 1 + 1e-5);
            VERIFY_NEAR(found.objective, model.objective, 1e-5);
        }
    }

    void givesEachClusterAnAtom() {
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            const std::size_t clusters = std::array{4, 10, 30}[seed % 3];
            Random random(seed);
            Matrix values(clusters * (seed < 6 ? 40 : 300), 40);
            Lexicon words;
            for (std::size_t row = 0; row < values.getRowCount(); ++row) {
                words.append(std::to_string(row));
                for (std::size_t k = 0; k < values.getColumnCount(); ++k)
                    values(row, k) = float(k == row % clusters) + 0.1F * float(random.drawUniform() - 0.5);
            }
            FitOptions options = fitOptions(clusters, seed % 2 == 0 ? 0.1 : 0.3);
            options.seed = seed;
            const Model model = fitOne(std::make_shared<const Embedding>(words, values), options).model;
            for (std::size_t row = 0; row < values.getRowCount(); ++row) {
                const SparseRow code = model.codes->getSparse()->getRow(row);
                QVERIFY2(code.size() > 0 && std::ranges::max(code.values) > 0.6, std::to_string(seed).c_str());
            }
        }
    }

    void aHugeVectorDoesNotDrownTheRest() {
        const EmbeddingPtr defaultValue = makePlantedVectors(600, 16, 6);
        Matrix values = *defaultValue->getDense();
        for (float& value : values.getRow(0))
            value *= 3000;
        const auto computeDefaultObjective = [&](const EmbeddingPtr& learntFrom) {
            const FitView view{learntFrom, "view", Normalization::None};
            const EncodeInput input{defaultValue, "usual", {}};
            return encode(fit({&view, 1}, fitOptions(24, 0.1)).model, {&input, 1}).model.objective;
        };
        QVERIFY(computeDefaultObjective(std::make_shared<const Embedding>(defaultValue->getRowInfo(), values)) <
                1.1 * computeDefaultObjective(defaultValue));
    }

    void solvesManyWordsWithoutKeepingTheirCodes() {
        const EmbeddingPtr vectors = makePlantedVectors(60'000, 6, 2);
        FitOptions options = fitOptions(8, 0.1);
        options.tolerance = 0.05;
        const Model model = fitOne(vectors, options).model;
        const Audit found = auditModel(model, {vectors});
        QVERIFY(found.worstKktViolation < 2e-4);
        VERIFY_NEAR(found.objective, model.objective, 1e-5);
    }
};

SPARSELENS_TEST(RunOptionsTest)
#include "run_options_test.moc"
