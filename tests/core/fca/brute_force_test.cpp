#include "core/base/random.h"
#include "core/fca/code_context.h"
#include "core/fca/implications.h"
#include "core/fca/neighbours.h"
#include "core/fca/stability.h"
#include "tests/support/test.h"

#include <rapidcheck.h>
#include <tbb/global_control.h>

#include <bit>
#include <map>
#include <set>

using namespace sparselens;

namespace {

using Mask = std::uint32_t;

Mask computeMask(IndexSpan indices) {
    Mask mask = 0;
    for (const std::uint32_t index : indices)
        mask |= Mask(1) << index;
    return mask;
}

bool isSubset(Mask part, Mask whole) {
    return (part & ~whole) == 0;
}

FormalContext makeRandomContext(std::size_t objects, std::size_t attributes, double density, std::uint64_t seed) {
    Random random(seed);
    FormalContext context;
    for (std::size_t attribute = 0; attribute < attributes; ++attribute)
        context.attributes.append("m" + std::to_string(attribute));
    for (std::size_t object = 0; object < objects; ++object) {
        context.objects.append("g" + std::to_string(object));
        // Some attributes copy or are subsets of the previous one, so that intents are larger than their generators.
        for (std::uint32_t attribute = 0, previous = 0; attribute < attributes; ++attribute) {
            const std::uint64_t kind = Random(seed, attribute + 1).drawBelow(8);
            previous = kind == 0 ? previous : (kind > 1 || previous) && random.drawUniform() < density;
            if (previous)
                context.rows.entries.push_back(attribute);
        }
        context.rows.endList();
    }
    return context;
}

FormalContext generateContext(std::size_t maxObjects, std::size_t maxAttributes) {
    const auto upTo = [](std::size_t maximum) {
        return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, maximum + 1));
    };
    const std::size_t objects = upTo(*rc::gen::element<std::size_t>(8, maxObjects / 4, maxObjects));
    const std::size_t attributes = upTo(maxAttributes);
    const double density = double(upTo(10)) / 10;
    return makeRandomContext(objects, attributes, density, upTo(1'000'000));
}

/// The definitions, applied to every set of attributes.
struct BruteForce {
    explicit BruteForce(const FormalContext& context) : all((Mask(1) << context.attributes.size()) - 1) {
        closures.assign(all + 1, all);
        supports.assign(all + 1, 0);
        for (std::size_t object = 0; object < context.rows.size(); ++object) {
            const Mask row = computeMask(context.rows[object]);
            for (Mask set = row;; set = (set - 1) & row) {
                closures[set] &= row;
                ++supports[set];
                if (set == 0)
                    break;
            }
        }
    }

    [[nodiscard]] std::set<Mask> listIntents(std::size_t minSupport) const {
        std::set<Mask> closed;
        for (Mask set = 0; set <= all; ++set) {
            if (supports[set] >= minSupport)
                closed.insert(closures[set]);
        }
        return closed;
    }

    Mask all;
    std::vector<Mask> closures;
    std::vector<std::size_t> supports;
};

using EdgeSet = std::set<std::pair<Mask, Mask>>;

EdgeSet computeCovers(const std::set<Mask>& intents) {
    EdgeSet edges;
    for (const Mask upper : intents) {
        std::vector<Mask> covers;
        for (const Mask lower : intents) {
            if (lower != upper && isSubset(upper, lower) &&
                std::ranges::none_of(covers, [&](Mask cover) { return isSubset(cover, lower); })) {
                covers.push_back(lower);
                edges.emplace(upper, lower);
            }
        }
    }
    return edges;
}

void assertOrder(const Lattice& lattice, const std::set<Mask>& intents, const BruteForce& truth) {
    std::set<Mask> found;
    EdgeSet edges;
    for (std::size_t index = 0; index < lattice.size(); ++index) {
        const Mask intent = computeMask(lattice.intents[index]);
        found.insert(intent);
        RC_ASSERT(lattice.supports[index] == truth.supports[intent]);
        for (const std::uint32_t lower : lattice.lower[index])
            edges.emplace(intent, computeMask(lattice.intents[lower]));
    }
    RC_ASSERT(lattice.size() == intents.size());
    RC_ASSERT(found == intents);
    RC_ASSERT(lattice.getEdgeCount() == edges.size());
    RC_ASSERT(edges == computeCovers(intents));
}

} // namespace

class BruteForceTest : public QObject {
    Q_OBJECT
private slots:
    void icebergsAndTheirEdges() {
        QVERIFY(rc::check([] {
            const FormalContext context = generateContext(2000, 11);
            const BruteForce truth(context);
            const auto support =
                *rc::gen::element<std::size_t>(0, 1, 2, 5, context.rows.size() / 8, context.rows.size() + 1);
            RC_ASSERT(countConcepts(context, support) ==
                      std::optional<std::uint64_t>(truth.listIntents(support).size()));
            assertOrder(buildLattice(context, {support}), truth.listIntents(support), truth);
        }));
    }

    void countsOfLargerContexts() {
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            const FormalContext context = makeRandomContext(100 << seed % 6, 18, 0.2 + 0.04 * double(seed), seed);
            const BruteForce truth(context);
            for (const std::size_t support : {0, 3, 40})
                QCOMPARE(*countConcepts(context, support), truth.listIntents(support).size());
        }
    }

    void transposingKeepsTheSize() {
        QVERIFY(rc::check([] {
            const FormalContext context = makeRandomContext(*rc::gen::inRange(1, 600), *rc::gen::inRange(1, 600), 0.03,
                                                            *rc::gen::arbitrary<std::uint64_t>());
            const Lattice lattice = buildLattice(context);
            const Lattice dual = buildLattice(
                {context.attributes, context.objects, context.rows.getTranspose(context.attributes.size())});
            RC_ASSERT(lattice.size() == dual.size());
            RC_ASSERT(lattice.getEdgeCount() == dual.getEdgeCount());
        }));
    }

    void threadsChangeNothing() {
        const FormalContext context = makeRandomContext(60, 50, 0.6, 1);
        const Lattice shared = buildLattice(context);
        QVERIFY(shared.size() > 50'000);
        const tbb::global_control one(tbb::global_control::max_allowed_parallelism, 1);
        QVERIFY(buildLattice(context) == shared);
    }

    void aocPosetAndIntroducers() {
        QVERIFY(rc::check([] {
            const FormalContext context = generateContext(40, 9);
            const BruteForce truth(context);
            const Lattice poset = buildAocPoset(context);
            const Introducers introducers = getIntroducers(Derivation(context), poset);
            std::set<Mask> intents;
            const auto expect = [&](std::optional<std::uint32_t> index, Mask intent) {
                RC_ASSERT(computeMask(poset.intents[index.value()]) == intent);
                intents.insert(intent);
            };
            for (std::size_t object = 0; object < context.rows.size(); ++object)
                expect(introducers.ofObject[object], computeMask(context.rows[object]));
            for (std::size_t attribute = 0; attribute < context.attributes.size(); ++attribute)
                expect(introducers.ofAttribute[attribute], truth.closures[Mask(1) << attribute]);
            assertOrder(poset, intents, truth);
        }));
    }

    void walkingFindsTheCovers() {
        QVERIFY(rc::check([] {
            const FormalContext context = generateContext(30, 8);
            const Derivation derivation(context);
            const Lattice lattice = buildLattice(context);
            EdgeSet up;
            EdgeSet down;
            for (std::size_t index = 0; index < lattice.size(); ++index) {
                const IndexSpan intent = lattice.intents[index];
                const IndexLists above = findConceptNeighbours(derivation, intent, Direction::Up).intents;
                const IndexLists below = findConceptNeighbours(derivation, intent, Direction::Down).intents;
                for (std::size_t i = 0; i < above.size(); ++i)
                    up.emplace(computeMask(above[i]), computeMask(intent));
                for (std::size_t i = 0; i < below.size(); ++i)
                    down.emplace(computeMask(intent), computeMask(below[i]));
                RC_ASSERT(findConceptNeighbours(derivation, intent, Direction::Down, 1).hasMore == (below.size() > 1));
            }
            RC_ASSERT(up == computeCovers(BruteForce(context).listIntents(0)));
            RC_ASSERT(down == up);
        }));
    }

    void stabilityCountsSubsets() {
        QVERIFY(rc::check([] {
            const FormalContext context = generateContext(11, 8);
            std::map<Mask, double> subsets;
            for (Mask objects = 0; objects < Mask(1) << context.rows.size(); ++objects) {
                Mask intent = (Mask(1) << context.attributes.size()) - 1;
                for (Mask rest = objects; rest != 0; rest &= rest - 1)
                    intent &= computeMask(context.rows[std::countr_zero(rest)]);
                ++subsets[intent];
            }
            const Lattice lattice = buildLattice(context, {*rc::gen::element<std::size_t>(0, 3)});
            const Stability stability = computeStability(context, lattice);
            for (std::size_t i = 0; i < lattice.size(); ++i)
                RC_ASSERT(stability.values[i] == subsets[computeMask(lattice.intents[i])] / (1 << lattice.supports[i]));
        }));
    }

    void sampledStabilityIsNear() {
        // Each object lacks its own attribute, and occurs twice: a subset must keep one of each pair.
        FormalContext context;
        for (std::uint32_t object = 0; object < 32; ++object) {
            context.objects.append("g");
            context.rows.append(computeDifference(makeIndexRange(16), IndexSet{object / 2}));
            if (object % 2 == 0)
                context.attributes.append("m");
        }
        const Lattice lattice = buildAocPoset(context);
        const Stability stability = computeStability(context, lattice);
        QVERIFY(!stability.exact);
        for (std::size_t i = 0; i < lattice.size(); ++i)
            VERIFY_NEAR(stability.values[i], std::pow(0.75, lattice.supports[i] / 2.0), 0.012);
    }

    void basisHasThePseudoIntents() {
        QVERIFY(rc::check([] {
            const FormalContext context = generateContext(30, 9);
            const BruteForce truth(context);
            const auto support = *rc::gen::element<std::size_t>(0, 0, 1, 3);
            std::map<Mask, Mask> expected;
            for (Mask set = 0; set <= truth.all; ++set) {
                const auto isRespected = [&](auto rule) {
                    return !isSubset(rule.first, set) || isSubset(rule.second, set);
                };
                if (truth.supports[set] >= support && truth.closures[set] != set &&
                    std::ranges::all_of(expected, isRespected))
                    expected[set] = truth.closures[set] & ~set;
            }
            std::map<Mask, Mask> found;
            const std::vector<Implication> basis = computeCanonicalBasis(context, support).value();
            for (const Implication& rule : basis) {
                found[computeMask(rule.premise)] = computeMask(rule.conclusion);
                RC_ASSERT(rule.support == truth.supports[computeMask(rule.premise)]);
            }
            RC_ASSERT(basis.size() == expected.size());
            RC_ASSERT(found == expected);
            RC_ASSERT(basis.empty() || !computeCanonicalBasis(context, support, basis.size() - 1));
        }));
    }

    void tooLargeOffersTheLeastSupportThatFits() {
        const FormalContext context = makeRandomContext(200, 16, 0.5, 3);
        const BruteForce truth(context);
        std::size_t offered = 0;
        try {
            buildLattice(context, {0, 100});
        } catch (const LatticeTooLarge& error) {
            offered = error.fittingSupport;
        }
        QVERIFY(offered > 0);
        QVERIFY(truth.listIntents(offered).size() <= 100);
        QVERIFY(truth.listIntents(offered - 1).size() > 100);
    }

    void anEndlessCountStops() {
        std::stop_source source;
        const TaskContext task{source.get_token(), [&](const Progress&) { source.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, countConcepts(makeRandomContext(300, 300, 0.8, 1), 0, UINT64_MAX, task));
    }

    void codesBecomeCrosses() {
        const Embedding codes(Lexicon{"a", "b", "c"},
                              SparseMatrix{4, {0, 3, 4, 6}, {0, 1, 3, 1, 0, 3}, {0.2F, 0.5F, 0.9F, 0.1F, 0.7F, 0.2F}});
        const FormalContext all = makeContextFromCodes(codes, {});
        QVERIFY(all.attributes == (Lexicon{"0", "1", "3"}));
        QVERIFY(all.rows == (IndexLists{{0, 3, 4, 6}, {0, 1, 2, 1, 0, 2}}));
        QVERIFY(makeContextFromCodes(codes, {.threshold = 0.2}).rows == (IndexLists{{0, 2, 2, 3}, {1, 2, 0}}));
        QVERIFY(makeContextFromCodes(codes, {.topK = 1}).rows == (IndexLists{{0, 1, 2, 3}, {2, 1, 0}}));
        const FormalContext part = makeContextFromCodes(codes, {IndexSet{0, 2}, IndexSet{0, 1}, 0, 1});
        QVERIFY(part.objects == (Lexicon{"a", "c"}));
        QVERIFY(part.rows == (IndexLists{{0, 1, 2}, {1, 0}}));
        QCOMPARE(chooseTopKForLatticeSize(codes, {}, 1000), 3U);
        QCOMPARE(chooseTopKForLatticeSize(codes, {}, 5), 1U);
    }
};

SPARSELENS_TEST(BruteForceTest)
#include "brute_force_test.moc"
