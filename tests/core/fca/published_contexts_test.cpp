#include "core/fca/implications.h"
#include "core/fca/lattice.h"
#include "core/io/contexts/read_context.h"
#include "tests/support/test.h"

using namespace sparselens;

namespace {

struct PublishedContext {
    const char* file;
    std::size_t objects, attributes, crosses, concepts;
    std::size_t edges; ///< 0 if no other program has counted them.
    std::size_t minSupport = 0;
};

constexpr PublishedContext publishedContexts[] = {
    {"concepts/bob-ross.cxt", 403, 67, 3221, 3463, 12935},
    {"concepts/digits.cxt", 10, 7, 47, 48, 120},
    {"concepts/gewaesser.cxt", 8, 6, 24, 28, 62},
    {"concepts/lattice.cxt", 14, 16, 93, 24, 39},
    {"concepts/liveinwater.csv", 8, 9, 34, 19, 32},
    {"concepts/liveinwater.cxt", 8, 9, 34, 19, 32},
    {"concepts/mushroom.cxt.gz", 8124, 119, 186852, 238710, 1370991},
    {"concepts/relations.csv", 10, 11, 53, 16, 24},
    {"concepts/segments.cxt", 143, 56, 3329, 11878, 54959},
    {"concepts/vowels.csv", 12, 8, 48, 55, 138},
    {"conexp-clj/Diagnosis.ctx", 120, 17, 960, 88, 210},
    {"conexp-clj/Forum-Romanum.ctx", 14, 7, 44, 19, 31},
    {"conexp-clj/digits.csv", 10, 7, 47, 48, 120},
    {"conexp-clj/digits.cex", 10, 7, 47, 48, 120},
    {"conexp-clj/endos.cxt", 3125, 129, 120313, 30928, 147057},
    {"conexp-clj/strange-context.ctx", 30, 30, 864, 14400, 90240},
    {"conexp-clj/triangles.cxt", 7, 7, 23, 18, 31},
    {"fcatools/animals_en.cxt", 35, 11, 140, 35, 66},
    {"fcatools/bodiesofwater_de.cxt", 8, 6, 24, 28, 62},
    {"fcatools/bodiesofwater_en.cxt", 17, 5, 49, 12, 18},
    {"fcatools/driveconcepts_de.cxt", 5, 25, 47, 24, 50},
    {"fcatools/driveconcepts_en.cxt", 5, 25, 47, 24, 50},
    {"fcatools/famous_animals_en.cxt", 5, 6, 14, 13, 21},
    {"fcatools/livingbeings_de.cxt", 8, 9, 34, 19, 32},
    {"fcatools/livingbeings_en.cxt", 8, 9, 34, 19, 32},
    {"fcatools/missmarple_de.cxt", 12, 6, 22, 13, 21},
    {"fcatools/missmarple_en.cxt", 12, 6, 22, 13, 21},
    {"fcatools/music_en.cxt", 31, 11, 197, 163, 507},
    {"fcatools/newzealand_en.cxt", 13, 8, 44, 8, 10},
    {"fcatools/officesupplies_de.cxt", 8, 5, 30, 5, 5},
    {"fcatools/officesupplies_en.cxt", 8, 5, 30, 5, 5},
    {"fcatools/planets_en.cxt", 9, 7, 27, 12, 18},
    {"fcatools/seasoningplanner_de.cxt", 56, 37, 413, 532, 1593},
    {"fcatools/tealady.cxt", 18, 14, 89, 65, 148},
    {"fimi/mushroom.dat", 8124, 119, 186852, 238710, 1370991},
    {"fimi/retail.dat.gz", 88162, 16470, 908576, 2183309, 0},
    {"fimi/chess.dat", 3196, 75, 118252, 369451, 0, 1598},
};

} // namespace

class PublishedContextsTest : public QObject {
    Q_OBJECT
private slots:
    void counts_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; const PublishedContext& known : publishedContexts)
            QTest::newRow(known.file) << index++;
    }

    void counts() {
        REQUIRE_REAL_DATA();
        QFETCH(int, index);
        const PublishedContext& known = publishedContexts[index];
        const FormalContext context = readContext(test::getRealDataPath(std::string("fca/") + known.file)).context;
        QCOMPARE(context.objects.size(), known.objects);
        QCOMPARE(context.attributes.size(), known.attributes);
        QCOMPARE(context.rows.entries.size(), known.crosses);
        QCOMPARE(*countConcepts(context, known.minSupport), known.concepts);
        if (known.edges > 0) {
            const Lattice lattice = buildLattice(context);
            QCOMPARE(lattice.size(), known.concepts);
            QCOMPARE(lattice.getEdgeCount(), known.edges);
        }
    }

    void allOfChessIsRefused() {
        REQUIRE_REAL_DATA();
        const FormalContext context = readContext(test::getRealDataPath("fca/fimi/chess.dat")).context;
        VERIFY_CONTAINS(test::captureError([&] { buildLattice(context, {0, 369'451}); }),
                        "minimum support of 1,598 objects");
    }
};

SPARSELENS_TEST(PublishedContextsTest)
#include "published_contexts_test.moc"
