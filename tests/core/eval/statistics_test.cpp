#include "core/base/random.h"
#include "core/eval/clustering.h"
#include "core/eval/logistic.h"
#include "core/eval/property_prediction.h"
#include "core/eval/rsa.h"
#include "core/eval/two_vs_two.h"
#include "core/numeric/svd.h"
#include "tests/support/test.h"

#include <rapidcheck.h>

using namespace sparselens;

namespace {

using Values = std::vector<double>;

/// With few levels, so that there are ties.
Values makeTiedValues(std::size_t count) {
    return *rc::gen::container<Values>(count, rc::gen::cast<double>(rc::gen::resize(100, rc::gen::inRange(0, 6))));
}

Values computeMidRanks(const Values& values) {
    Values ranks;
    for (const double value : values) {
        ranks.push_back(double(std::ranges::count_if(values, [&](double other) { return other < value; })) +
                        double(std::ranges::count(values, value)) / 2);
    }
    return ranks;
}

Rdm makeRandomRdm(std::size_t items, Random& random) {
    Lexicon words;
    for (std::size_t i = 0; i < items; ++i)
        words.append(std::to_string(i));
    Rdm rdm{"random", {}, std::make_shared<const Lexicon>(words), Values(countItemPairs(items))};
    std::ranges::generate(rdm.distances, [&] { return random.drawUniform(); });
    return rdm;
}

} // namespace

class StatisticsTest : public QObject {
    Q_OBJECT
private slots:
    void rankCorrelationsMeetTheirDefinitions() {
        QVERIFY(rc::check([] {
            const std::size_t count = *rc::gen::inRange(3, 40);
            const Values x = makeTiedValues(count);
            const Values y = makeTiedValues(count);
            double concordance = 0;
            for (std::size_t i = 0; i < count; ++i) {
                for (std::size_t j = 0; j < i; ++j) {
                    const double product = (x[i] - x[j]) * (y[i] - y[j]);
                    concordance += (product > 0) - (product < 0);
                }
            }
            const SortedValues left(x);
            const SortedValues right(y);
            RC_ASSERT(std::abs(computeKendallTauA(left, right) - concordance / double(countItemPairs(count))) < 1e-12);
            RC_ASSERT(std::abs(computeSpearman(left, right) - computePearson(computeMidRanks(x), computeMidRanks(y))) <
                      1e-12);
        }));
    }

    void ranksValuesOfAnyRange() {
        constexpr double maximum = std::numeric_limits<double>::max();
        constexpr double minimum = std::numeric_limits<double>::denorm_min();
        const auto awkward = rc::gen::element(-HUGE_VAL, -maximum, -1.0, -0.0, 0.0, minimum, 1.0, maximum, HUGE_VAL);
        QVERIFY(rc::check([&] {
            const auto count = *rc::gen::inRange<std::size_t>(0, 12);
            const Values values =
                *rc::gen::container<Values>(count, rc::gen::oneOf(awkward, rc::gen::arbitrary<double>()));
            Values expected = computeMidRanks(values);
            for (double& rank : expected)
                rank -= double(count) / 2;
            RC_ASSERT(SortedValues(values).computeCentredRanks() == expected);
        }));
        // More values than bins, each twice.
        const std::vector<std::uint32_t> order = Random(1).drawPermutation(200'000);
        Values values;
        for (const std::uint32_t index : order)
            values.push_back(std::sqrt(index - index % 2));
        const Values ranks = SortedValues(values).computeCentredRanks();
        for (std::size_t i = 0; i < order.size(); ++i)
            QCOMPARE(ranks[i], double(order[i] - order[i] % 2) + 1 - 100'000);
    }

    void rhoAGivesTiesNothing() {
        const SortedValues tied(Values{0, 0, 1});
        const SortedValues rising(Values{1, 2, 3});
        VERIFY_NEAR(computeSpearman(tied, rising), 0.866025, 1e-6);
        VERIFY_NEAR(computeRhoA(tied, rising), 0.75, 1e-12);
    }

    void resamplesRankAsIfValuesWereRepeated() {
        QVERIFY(rc::check([] {
            const std::size_t count = *rc::gen::inRange(5, 40);
            const Values x = makeTiedValues(count);
            const Values y = makeTiedValues(count);
            const std::vector<float> counts = drawResampleCounts(count, *rc::gen::inRange(0, 1000), 0);
            Values drawnX;
            Values drawnY;
            for (std::size_t i = 0; i < count; ++i) {
                drawnX.insert(drawnX.end(), std::size_t(counts[i]), x[i]);
                drawnY.insert(drawnY.end(), std::size_t(counts[i]), y[i]);
            }
            RC_ASSERT(drawnX.size() == count);
            RC_PRE(!SortedValues(drawnX).isConstant() && !SortedValues(drawnY).isConstant());
            const auto found = bootstrapSpearman(std::vector{SortedValues(x)}, std::vector{SortedValues(y)}, 1,
                                                 [&](std::size_t) { return std::vector(counts); }, {});
            RC_ASSERT(std::abs(found[0][0].draws.at(0) -
                               computePearson(computeMidRanks(drawnX), computeMidRanks(drawnY))) < 1e-5);
        }));
    }

    void twoVsTwoMeetsItsDefinitionWithMissingCells() {
        QVERIFY(rc::check([] {
            Random random(*rc::gen::inRange(0, 100000));
            const std::size_t items = 12 + random.drawBelow(6);
            const Rdm model = makeRandomRdm(items, random);
            Rdm brain = makeRandomRdm(items, random);
            for (std::size_t missing = random.drawBelow(4); missing > 0; --missing)
                brain.distances[random.drawBelow(brain.distances.size())] = NAN;
            const TaskContext task;
            const TwoVsTwo test(items, getAllCells(std::vector{model, brain}), task);
            const std::vector<float> passes = test.computePassRates(test.getRows(model), test.getRows(brain));

            for (std::size_t i = 0; i < items; ++i) {
                for (std::size_t j = 0; j < i; ++j) {
                    const auto row = [&](const Rdm& rdm, std::size_t item) {
                        Values values;
                        for (std::size_t k = 0; k < items; ++k) {
                            if (k != i && k != j && !std::isnan(brain.getDistance(i, k) + brain.getDistance(j, k)))
                                values.push_back(rdm.getDistance(item, k));
                        }
                        return values;
                    };
                    const auto match = [&](std::size_t a, std::size_t b) {
                        return computePearson(row(model, a), row(brain, b));
                    };
                    const bool right = match(i, i) + match(j, j) > match(i, j) + match(j, i);
                    RC_ASSERT(passes[getPairIndex(items, i, j)] == float(right));
                }
            }
        }));
    }

    void classifiersEndWhereTheGradientVanishes() {
        QVERIFY(rc::check([] {
            Random random(*rc::gen::inRange(0, 100000));
            DoubleMatrix design{10 + random.drawBelow(30), 1 + random.drawBelow(60)};
            std::ranges::generate(design.values, [&] { return random.drawUniform() - 0.5; });
            centreColumns(design);
            PaddedMatrix weighted(1, design.rows);
            for (std::size_t i = 0; i < design.rows; ++i)
                weighted[0][i] = i % 7 == 6 ? 0.0F : i % 3 == 0 ? 2.5F : -0.7F;
            const SharedLogistic solver(design, {});
            const SharedLogistic::Fits fits = solver.fit(weighted, {});
            const PaddedMatrix weights = solver.convertAxisWeights(fits.axisWeights);

            Values gradient(weights[0], weights[0] + design.columns);
            gradient.push_back(0);
            for (std::size_t i = 0; i < design.rows; ++i) {
                const double residual =
                    -weighted[0][i] / (1 + std::exp(fits.margins[0][i] * (weighted[0][i] > 0 ? 1 : -1)));
                for (std::size_t j = 0; j <= design.columns; ++j)
                    gradient[j] += residual * (j < design.columns ? design(i, j) : 1);
            }
            RC_ASSERT(fits.converged);
            RC_ASSERT(std::sqrt(computeDot(gradient, gradient)) < 0.05);
        }));
    }

    void sparseAndDenseClassifiersOfManyExamplesReachTheOptimum() {
        Random random(5);
        Matrix codes(minManyExamples + 7, 30);
        std::ranges::generate(codes.getValues(), [&] { return random.drawBelow(5) == 0 ? random.drawUniform() : 0; });
        PaddedMatrix weighted(2, codes.getRowCount());
        for (std::size_t i = 0; i < codes.getRowCount(); ++i) {
            const bool isTrue = codes(i, 0) + codes(i, 1) + random.drawUniform() > 1.2;
            weighted[i % 2][i] = isTrue ? 4 : -0.6F;
        }
        const DoubleMatrix dense{codes.getRowCount(), 30, {std::from_range, codes.getValues()}};
        for (const SharedLogistic& solver :
             {SharedLogistic(dense, {}), SharedLogistic(SparseMatrix::fromDense(codes))}) {
            const SharedLogistic::Fits fits = solver.fit(weighted, {}, 2);
            QVERIFY(fits.converged);
            const PaddedMatrix weights = solver.convertAxisWeights(fits.axisWeights);
            Values gradient(std::from_range, weights.getRow(1));
            for (std::size_t i = 0; i < dense.rows; ++i) {
                const double residual =
                    -weighted[1][i] / (1 + std::exp(fits.margins[1][i] * (weighted[1][i] > 0 ? 1 : -1)));
                for (std::size_t j = 0; j < dense.columns; ++j)
                    gradient[j] += residual * dense(i, j);
            }
            VERIFY_NEAR(std::sqrt(computeDot(gradient, gradient)), 0, 0.05);
        }
    }

    void foldsShareOutBothClasses() {
        const std::vector<std::uint32_t> incidence{1, 4, 9, 16, 25, 36, 49};
        const std::vector<float> ones(incidence.size(), 1);
        const std::vector<std::uint8_t> folds = assignStratifiedFolds({incidence, ones}, 53, 3, 0);
        for (std::uint8_t fold = 0; fold < predictionFolds; ++fold) {
            const auto positives = std::ranges::count_if(incidence, [&](auto i) { return folds[i] == fold; });
            QVERIFY(positives == 1 || positives == 2);
            VERIFY_NEAR(double(std::ranges::count(folds, fold)), 10.5, 0.5);
        }
        QVERIFY(folds != assignStratifiedFolds({incidence, ones}, 53, 4, 0));
    }

    void clustersByAverageLinkage() {
        QVERIFY(rc::check([] {
            Random random(*rc::gen::inRange(0, 100000));
            const std::size_t items = 2 + random.drawBelow(20);
            const Rdm rdm = makeRandomRdm(items, random);
            const Clustering clustering = clusterItems(rdm);
            std::vector<std::vector<std::size_t>> members;
            for (std::size_t i = 0; i < items; ++i)
                members.push_back({i});
            for (const auto& [left, right, distance] : clustering.merges) {
                Values between;
                for (const std::size_t i : members[left]) {
                    for (const std::size_t j : members[right])
                        between.push_back(rdm.getDistance(i, j));
                }
                RC_ASSERT(std::abs(computeMean(between) - distance) < 1e-6);
                std::vector<std::size_t> joined = members[left];
                joined.insert(joined.end(), members[right].begin(), members[right].end());
                members.push_back(joined);
            }
            RC_ASSERT(std::ranges::is_permutation(members.back(), clustering.order));
            RC_ASSERT(clustering.order.size() == items);
        }));
    }
};

SPARSELENS_TEST(StatisticsTest)
#include "statistics_test.moc"
