#include "core/base/index_lists.h"
#include "core/eval/diagnostics/assignment.h"
#include "core/eval/diagnostics/carry_over.h"
#include "core/eval/diagnostics/dist_ratio.h"
#include "core/eval/diagnostics/duplicates.h"
#include "core/eval/diagnostics/reconstruction.h"
#include "core/eval/label_suggestions.h"
#include "core/figure/word_figures.h"
#include "core/inspect/modality.h"
#include "core/io/annotation_file.h"
#include "core/steps/health/health_step.h"
#include "core/steps/similarity/similarity_step.h"
#include "core/steps/stability/stability_step.h"
#include "core/steps/sweep/sweep_step.h"
#include "tests/core/eval/evaluating.h"
#include "tests/core/eval/planted_kinds.h"

#include <rapidcheck.h>

#include <set>

using namespace sparselens;
using namespace sparselens::test;

class TrustTest : public QObject {
    Q_OBJECT
    const PlantedKinds files_;

    static Embedding makeNumberedEmbedding(Embedding::Values values) {
        Lexicon words;
        for (std::size_t row = 0; row < std::visit([](const auto& matrix) { return matrix.getRowCount(); }, values);
             ++row)
            words.append(fmt::format("w{}", row));
        return {words, std::move(values)};
    }

    /// Word i has the value 1 + i / 100 in dimension columnIndices[i % kinds].
    static Embedding makePlantedCodes(std::array<std::size_t, 4> columnIndices, std::size_t width) {
        Matrix codes(PlantedKinds::words, width);
        for (std::size_t word = 0; word < codes.getRowCount(); ++word)
            codes(word, columnIndices[word % 4]) = 1 + float(word) / 100;
        return makeNumberedEmbedding(SparseMatrix::fromDense(codes));
    }

    static Input fitModel(const Input& vectors, std::size_t dimensions, double lambda) {
        FitSettings settings{{}, {{}}};
        settings.options.dimensions = dimensions;
        settings.options.lambda = lambda;
        return {"model", runStep(makeFitStep(settings), {&vectors, 1})};
    }

private slots:
    void correlationsDoNotDependOnStorage() {
        Random random(3);
        Lexicon words;
        Matrix values(700, 40);
        for (std::size_t row = 0; row < values.getRowCount(); ++row) {
            words.append(std::to_string(row));
            for (int entry = 0; entry < 2; ++entry)
                values(row, random.drawBelow(39)) = float(1 + random.drawUniform());
        }
        const Embedding dense(words, values);
        const Embedding sparse(words, SparseMatrix::fromDense(values));
        std::vector<std::size_t> rows = makeIndexRange<std::size_t>(650);
        std::ranges::reverse(rows);
        const DoubleMatrix byBlocks = ColumnCorrelator(dense, dense.selectRows(rows)).correlate(makeIndexRange(40));
        const DoubleMatrix byEntries = ColumnCorrelator(sparse, sparse.selectRows(rows)).correlate(makeIndexRange(40));
        for (std::size_t cell = 0; cell < byBlocks.values.size(); ++cell)
            VERIFY_NEAR(byBlocks.values[cell], byEntries.values[cell], 1e-5);
        VERIFY_NEAR(byEntries(5, 5), 1, 1e-12);
        QCOMPARE(byBlocks(39, 39), 0.0);
    }

    void assignsAsWellAsBruteForce() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random(seed);
            DoubleMatrix gains{1 + random.drawBelow(6), 1 + random.drawBelow(6)};
            for (double& gain : gains.values)
                gain = double(random.drawBelow(9)) - 4;
            double found = 0;
            std::set<std::size_t> taken;
            for (std::size_t row = 0; const std::optional<std::size_t> column : solveAssignment(gains)) {
                if (column)
                    RC_ASSERT(taken.insert(*column).second);
                found += column ? gains(row, *column) : 0;
                ++row;
            }
            std::vector<std::size_t> order(std::max(gains.rows, gains.columns));
            std::iota(order.begin(), order.end(), 0);
            double best = -HUGE_VAL;
            do {
                double sum = 0;
                for (std::size_t row = 0; row < gains.rows; ++row)
                    sum += order[row] < gains.columns ? gains(row, order[row]) : 0;
                best = std::max(best, sum);
            } while (std::ranges::next_permutation(order).found);
            RC_ASSERT(found == best);
        }));
    }

    void matchesByWordAndCarriesLabelsOver() {
        const Embedding first = makePlantedCodes({0, 1, 2, 3}, 5);
        std::vector<std::size_t> backwards(first.getRowCount());
        std::iota(backwards.rbegin(), backwards.rend(), 0);
        // Its last dimension mixes two kinds.
        const Embedding second = makePlantedCodes({1, 0, 2, 2}, 3).selectRows(backwards);
        const Matching matching = matchColumns(first, second);
        QCOMPARE(matching.partners[0]->dimension, 1U);
        VERIFY_NEAR(matching.computeStrength(0), 1, 1e-9);
        QVERIFY(!matching.partners[4]);
        QVERIFY(!matching.ignoresSigns);
        QVERIFY(transferAnnotations({{0, {"a"}}, {2, {"c"}}, {3, {"d"}}}, first, second) == Annotations({{1, {"a"}}}));
    }

    void measuresDistRatioByItsDefinition() {
        // Each dimension's five words lie 1 apart on its axis, and every intruder on another axis or at its origin.
        Matrix codes(50, 2);
        for (std::size_t k = 0; k < 5; ++k) {
            codes(k, 0) = float(k + 1);
            codes(5 + k, 1) = 12;
        }
        const auto ratios = computeDistRatios(makeNumberedEmbedding(SparseMatrix::fromDense(codes)), 0);
        double between = 0;
        for (const double value : {1, 2, 3, 4, 5})
            between += std::hypot(value, 12) / 5;
        VERIFY_NEAR(ratios[0].value(), between / 2, 1e-5);
        QVERIFY(!ratios[1]);
    }

    void matchesMoreDimensionsThanOneMatrixHolds() {
        constexpr std::uint32_t width = 6000;
        const std::vector<std::uint32_t> permutation = Random(1).drawPermutation(width);
        Lexicon words;
        std::array<SparseMatrix, 2> codes;
        codes[0].width = codes[1].width = width;
        for (std::uint32_t row = 0; row < 2 * width; ++row) {
            words.append(std::to_string(row));
            const std::array value{float(1 + row % 7)};
            codes[0].appendRow({std::array{row % width}, value});
            codes[1].appendRow({std::array{permutation[row % width]}, value});
        }
        const Matching matching = matchColumns(Embedding(words, codes[0]), Embedding(words, codes[1]));
        for (std::uint32_t j = 0; j < width; ++j) {
            QCOMPARE(matching.partners[j].value().dimension, permutation[j]);
            VERIFY_NEAR(matching.computeStrength(j), 1, 1e-9);
        }
    }

    void findsDuplicatesAndResiduals() {
        const Model model{std::make_shared<const Embedding>(makePlantedCodes({0, 1, 2, 2}, 4)),
                          {{1, 0}, {0, 1}, {1, 0.1F}, {0, 1}},
                          {{.name = "v", .inputHash = {}, .width = 2, .normalizer = {}}},
                          {},
                          0,
                          true,
                          {}};
        const auto pairs = findNearDuplicates(model);
        QCOMPARE(pairs.size(), 1U);
        QVERIFY(pairs[0].first == 0);
        QVERIFY(pairs[0].second == 2);
        QVERIFY(pairs[0].correlation < 0);

        const EmbeddingPtr view = std::make_shared<const Embedding>(Lexicon{"w0"}, Matrix{{1, 1}});
        VERIFY_NEAR(computeResiduals(model, {&view, 1}).overall, 0.5, 1e-6);
    }

    void tellsPlantedDimensionsFromNoise() {
        const auto reproducibility = [&](const std::string& text, std::size_t dimensions) {
            const Input vectors = loadModel(files_.temporaryDirectory.write("v.txt", text));
            return runStep(makeStabilityStep(3), std::vector{fitModel(vectors, dimensions, 0.1), vectors})
                ->report["mean_reproducibility"]
                .get<double>();
        };
        std::string noise;
        Random random(1);
        for (std::size_t cell = 0; cell < 400 * 40UL; ++cell)
            noise += fmt::format("{} {:.3f}", cell % 40 == 0 ? fmt::format("\nw{}", cell) : "", random.drawUniform());
        VERIFY_NEAR(reproducibility(PlantedKinds::makeVectorsText(1, 10, 400), 4), 1, 0.05);
        VERIFY_NEAR(reproducibility(noise, 60), 0.35, 0.35);
    }

    void refusesOtherVectorsThanThoseFitted() {
        const std::vector inputs{fitModel(loadModel(files_.text), 4, 0.1), loadModel(files_.image)};
        VERIFY_CONTAINS(captureError([&] { runStep(makeHealthStep(), inputs); }), "exactly those vectors");
    }

    void sweepsAndGivesEachPointsModelBack() {
        std::vector inputs{loadModel(files_.text), loadModel(files_.image)};
        const Step step = makeSweepStep({{0.5, 0.05, 9},
                                         {6},
                                         2,
                                         JointLexicon::Shared,
                                         {{}, {}},
                                         {makeSweptEvaluation(similarityKind, {.data = {.files = {files_.pairs}}})}});
        const ResultPtr sweep = runStep(step, inputs);
        const Json& points = sweep->report["points"];
        QCOMPARE(points.size(), 4U);
        VERIFY_CONTAINS(QString::fromStdString(sweep->warnings.at(0).text), "lambda 9");
        QVERIFY(sweep->report["measures"] == Json({"Error", "DistRatio", "Reproducibility", "ρ, pairs"}));
        QVERIFY(points[2]["sparsity"].get<double>() > points[0]["sparsity"].get<double>());
        QVERIFY(points[2]["scores"][0].get<double>() > points[0]["scores"][0].get<double>());

        inputs.insert(inputs.begin(), {"sweep", sweep});
        inputs.front().result = runStep(makeSweepModelStep(step.settings, 3), inputs);
        QVERIFY(inputs.front().result->report["words"] == 40);
        QVERIFY(inputs.front().result->model->trace.size() > 1);
        VERIFY_NEAR(runStep(makeHealthStep(), inputs)->report["unexplained"], points[3]["scores"][0].get<double>(),
                    1e-4);
        VERIFY_CONTAINS(captureError([] { makeSweepStep({{0.1}, {5}, 501}); }), "500");
    }

    void suggestsOnlyWhatBeatsChance() {
        const auto codes = std::make_shared<const Embedding>(makePlantedCodes({0, 1, 2, 3}, 4));
        Matrix incidence(2, codes->getRowCount());
        for (std::size_t word = 0; word < codes->getRowCount(); ++word) {
            incidence(0, word) = word % 4 == 2 ? 1 : 0;
            incidence(1, word) = word < 20 ? 1 : 0;
        }
        const LabelSuggestions found = suggestLabels(
            {"m", codes}, {"n", codes->words(), {"third", "early"}, {}, SparseMatrix::fromDense(incidence)});
        VERIFY_NEAR(found.byDimension[2].at(0).correlation, 0.988, 0.002);
        Annotations annotations;
        acceptSuggestions(annotations, found);
        QVERIFY(annotations == Annotations({{2, {"third", "suggested", "r = 0.99"}}}));
    }

    void keepsAnnotationsThroughTheirFile() {
        const std::vector<std::string> top{"dog, cat", "=x, \"y\"", ""};
        const auto read = [&](std::string_view text) {
            return readAnnotations(files_.temporaryDirectory.write("l.csv", text), top);
        };
        const Annotations annotations{{0, {"=pets", "a, b", "see \"1\""}}, {2, {"", "", "7"}}};
        QVERIFY(read(formatAnnotationsCsv(annotations, top)) == annotations);
        QVERIFY(read("Label;Dimension\r\npets, mostly;1\r\n") == Annotations({{1, {"pets, mostly"}}}));
        QVERIFY(read("a b\n\nc/d\n") == Annotations({{0, {"a b"}}, {2, {"c/d"}}}));
        VERIFY_CONTAINS(captureError([&] { read("a\nb\n"); }), "2 lines for 3 dimensions");
        VERIFY_CONTAINS(captureError([&] { read("dimension,label\n3,x\n"); }), "line 2: the dimensions are 0 to 2");
        VERIFY_CONTAINS(captureError([&] { read("dimension,label,top_words\n0,x,ant\n"); }), "another model");
    }

    void namesTheViewsOfDimensions() {
        const std::vector<Coherence> coherence{{0.8, 0.7, 0.1, 0.2}, {0.02, 0.2, 0.15, std::nullopt}};
        QVERIFY(getModalities(std::vector<std::string>{"text", "image"}, coherence) ==
                std::vector<std::string>({"text", "both", "image", "neither"}));
    }

    void drawsWordsByTheirLargestDimensions() {
        const auto codes = std::make_shared<const Embedding>(makePlantedCodes({3, 2, 1, 0}, 5));
        const std::vector<std::string> names{"a", "b", "c", "d", "e"};
        const auto [figure, note] =
            makeWordHeatmap(*codes, std::vector<std::string>{"w1", "w2", "nope", "W1"}, names, 20);
        QVERIFY(figure.x.categories.size() == 2);
        QVERIFY(figure.x.categories[0].label == "2: c");
        VERIFY_CONTAINS(QString::fromStdString(note), "2 words. The model lacks 1");
        QCOMPARE(makeWordPairFigure(*codes, "w0", "w4", names).title, "“w0” and “w4”: cosine 1.00");

        const WordMap map = mapWords(codes, {}, 100, {parseMapAxis("3"), parseMapAxis("2")}, names);
        QCOMPARE(map.points.size(), 30U);
        // Four equal kinds are the corners of a tetrahedron.
        VERIFY_CONTAINS(
            QString::fromStdString(mapWords(codes, {}, 100, {parseMapAxis("PC1"), parseMapAxis("pc2")}, names).y.title),
            "33.3%");
    }
};

SPARSELENS_TEST(TrustTest)
#include "trust_test.moc"
