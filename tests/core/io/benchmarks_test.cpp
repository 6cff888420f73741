#include "core/io/benchmarks/read_norms.h"
#include "core/io/benchmarks/read_pairs.h"
#include "core/io/benchmarks/read_rdms.h"
#include "core/io/tables/table.h"
#include "core/io/vectors/word_list.h"
#include "tests/support/test.h"

using namespace sparselens;
using namespace sparselens::test;

class BenchmarksTest : public QObject {
    Q_OBJECT
    TemporaryDirectory temporaryDirectory_;

    Rdm parseRdm(std::string_view text, RdmKind kind = RdmKind::Detect) {
        return readRdms(std::vector{temporaryDirectory_.write("rdm.csv", text)},
                        {temporaryDirectory_.write("labels.txt", "a\nb\nc\n"), kind})
            .rdms.at(0);
    }

private slots:
    void noBreakSpacesAreSpacesExceptInLabels() {
        const auto file =
            temporaryDirectory_.write("spaces.csv", "word,kind\n\u00a0ice\u00a0cream\u00a0,\u00a0\n\u00a0,\n");
        const Table table = readTable(file);
        QCOMPARE(table.rows.size(), 2U);
        QVERIFY(table.rows[1].cells == std::vector<std::string>{"ice cream"});
        const auto labels = temporaryDirectory_.write("labels.csv", "word,kind\nice\u00a0cream,food\n");
        QVERIFY(readWordList(labels).rows.labels == Lexicon{"ice\u00a0cream"});
    }

    void readsPairsAsPeopleSaveThem() {
        for (const char* text : {"cat dog 7.5\nnan null 0.25\n", "# Ratings\r\ncat\tdog\t7.5\r\nnan\tnull\t0.25",
                                 "\xEF\xBB\xBFWord 1;Word 2;Score\ncat;dog;7,5\nnan;null;0,25\n;;\n",
                                 ",word1,word2,similarity\n0,cat-n,dog-n,7.5\n1,nan-n,null-j,0.25\n",
                                 "w1,w2,POS,SD,mean\ncat,dog,N,1.1,7.5\nnan,null,N,0.3,0.25\n",
                                 "POS,word1,word2,score\n,,,0 to 10\nN,cat,dog,7.5\nN,nan,null,0.25\n"}) {
            const WordPairs pairs = readPairs(temporaryDirectory_.write("pairs.txt", text)).pairs;
            QVERIFY2(pairs.first == Lexicon({"cat", "nan"}) && pairs.second == Lexicon({"dog", "null"}), text);
            QVERIFY2(pairs.ratings == std::vector({7.5, 0.25}), text);
        }
    }

    void refusesPairsThatCouldBeMisread() {
        const auto refusal = [&](const char* text) {
            return captureError([&] { readPairs(temporaryDirectory_.write("p.txt", text)); });
        };
        VERIFY_CONTAINS(refusal("a b 1 5\nc d 2 6\n"), "choose with rating_column");
        VERIFY_CONTAINS(refusal("a b 1\nc d high\ne f 3\ng h 4\n"), "line 2");
        VERIFY_CONTAINS(refusal("w1,w2,score\na,b,#REF!\nc,d,2\ne,f,3\n"), "line 2");
        VERIFY_CONTAINS(refusal("a b\nc d\n"), "one of ratings");
    }

    void readsLongAndWideNormsAlike() {
        for (const auto& [name, text] :
             {std::pair{"n.csv", "concept,feature\ncat,purrs\ncat,is_pet\ndog,is_pet\ncat,purrs\n"},
              {"n.tsv", "cat\tpurrs\ncat\tis_pet\ndog\tis_pet\n"},
              {"n.csv", "word,purrs,is_pet\ncat,1,1\ndog,0,1\n"},
              {"n.csv", ";purrs;is_pet\ncat;X;X\ndog;;X\n"},
              {"n.csv", "purrs,is_pet,word\n1,1,cat\n0,1,dog\n1,2,Total\n"},
              {"n.json", R"([["cat","purrs"],["cat","is_pet"],["dog","is_pet"]])"}}) {
            const PropertyNorms norms = readNorms(temporaryDirectory_.write(name, text)).norms;
            QVERIFY2(norms.concepts == Lexicon({"cat", "dog"}) && norms.properties == Lexicon({"purrs", "is_pet"}),
                     text);
            QVERIFY2(norms.incidence == SparseMatrix::fromDense({{1, 0}, {1, 1}}), text);
        }
    }

    void warnsOfNamesThatLookAlike() {
        const auto file = temporaryDirectory_.write("n.csv", "concept,feature\ncat,is big\ndog,Is\u00a0big.\n");
        VERIFY_CONTAINS(QString::fromStdString(readNorms(file).warnings.at(0).text), "kept apart");
    }

    void asksForAThresholdOnGradedNorms() {
        const auto file = temporaryDirectory_.write("n.csv", "word,big,loud\ncat,1.5,2\nlion,5,4.5\n");
        VERIFY_CONTAINS(captureError([&] { readNorms(file); }), "with threshold");
        QVERIFY(readNorms(file, {.threshold = 3}).norms.incidence == SparseMatrix::fromDense({{0, 1}, {0, 1}}));
    }

    void readsNormsFromAMatrixWithNames() {
        for (const std::string name : {"norms.npz", "norms-transposed.mat"}) {
            const auto file = getFixturePath("core/io/files/benchmarks/" + name);
            const PropertyNorms norms = readNorms(file, {.threshold = 4, .columns = "purrs:is_pet"}).norms;
            QVERIFY(norms.concepts == Lexicon({"cat", "dog"}));
            QVERIFY(norms.properties == Lexicon({"purrs", "is_pet"}));
            QVERIFY(norms.incidence == SparseMatrix::fromDense({{1, 0}, {1, 1}}));
            VERIFY_CONTAINS(captureError([&] { readNorms(file); }), "with threshold");
        }
    }

    void rejectsANormsMatrixWithMissingOrAmbiguousNames() {
        VERIFY_CONTAINS(captureError([] { readNorms(getFixturePath("core/io/files/benchmarks/norms-unnamed.npz")); }),
                        "no list of 3 strings that names the properties");
        VERIFY_CONTAINS(captureError([] { readNorms(getFixturePath("core/io/files/benchmarks/norms-ambiguous.npz")); }),
                        "the names of the concepts are ambiguous");
    }

    void readsSquareTriangularAndCondensedRdms() {
        const std::vector<double> distances{0.25, 0.5, 0.75};
        QVERIFY(parseRdm("0,0.25,0.5\n0.25,0,0.75\n0.5,0.75,0\n").distances == distances);
        QVERIFY(parseRdm("1,0.75,0.5\n0.75,1,0.25\n0.5,0.25,1\n").distances == distances);
        QVERIFY(parseRdm(",a,b,c\na,0,,\nb,0.25,0,\nc,0.5,0.75,0\n").distances == distances);
        QVERIFY(parseRdm(",c,a,b\na,0.5,0,0.25\nb,0.75,0.25,0\nc,0,0.5,0.75\n").distances == distances);
        QVERIFY(parseRdm("0.75,0.5,0.25\n", RdmKind::Similarity).distances == distances);
        VERIFY_CONTAINS(captureError([&] { parseRdm("0.25,0.5,0.75\n"); }), "give rdm_kind");
    }

    void namesTheWorstCellOfAnAsymmetricRdm() {
        VERIFY_CONTAINS(captureError([&] { parseRdm("0,0.25,0.5\n0.26,0,0.75\n0.5,0.1,0\n"); }), "row 2, column 3");
    }

    void readsRsatoolboxFilesByTheirWords() {
        const std::vector file{getFixturePath("core/io/files/rsatoolbox.h5")};
        const std::vector<Rdm> rdms = readRdms(file, {temporaryDirectory_.write("labels.txt", "c\nb\na\n")}).rdms;
        QCOMPARE(rdms.size(), 3U);
        QCOMPARE(rdms[2].name, "s3");
        QVERIFY(rdms[2].distances == std::vector<double>({6, 5, 4}));
        QVERIFY(*rdms[2].items == Lexicon({"a", "b", "c"}));
        QVERIFY(*readRdms(file, {temporaryDirectory_.write("labels.txt", "x\ny\nz\n")}).rdms[0].items ==
                Lexicon({"x", "y", "z"}));
    }

    void makesAnRdmFromResponsePatterns() {
        const Rdm made = parseRdm("a,1,2,3,4,5,6\nb,2,4,6,8,10,12\nc,6,5,4,3,2,1\n");
        VERIFY_NEAR(made.getDistance(0, 1), 0, 1e-6);
        VERIFY_NEAR(made.getDistance(0, 2), 2, 1e-6);
    }

    void readsEveryPublishedListOfPairs() {
        REQUIRE_REAL_DATA();
        const std::vector<std::tuple<std::string, std::size_t, double>> files{
            {"men/MEN_dataset_natural_form_full", 3000, 50},
            {"men/MEN_dataset_lemma_form_full", 3000, 50},
            {"variants/men.csv", 3000, 50},
            {"simlex999/SimLex-999.txt", 999, 9.8},
            {"wordsim353/set1.tab", 153, 10},
            {"wordsim353/set2.tab", 200, 9.22},
            {"EN-WS-353-SIM.txt", 203, 10},
            {"EN-WS-353-REL.txt", 252, 8.81},
            {"EN-RG-65.txt", 65, 3.94},
            {"EN-MC-30.txt", 30, 3.92},
            {"EN-MTurk-287.txt", 287, 4.71},
            {"EN-RW-STANFORD.txt", 2034, 10},
            {"EN-SimVerb-3500.txt", 3500, 9.96},
            {"semsim.txt", 7576, 5},
            {"vissim.txt", 7576, 5}};
        for (const auto& [file, count, highest] : files) {
            const WordPairs pairs = readPairs(getRealDataPath("similarity/" + file)).pairs;
            QCOMPARE(pairs.ratings.size(), count);
            VERIFY_NEAR(std::ranges::max(pairs.ratings), highest, 0.01);
        }
    }

    void readsEveryPublishedSetOfNorms() {
        REQUIRE_REAL_DATA();
        const auto path = [](const char* file) { return getRealDataPath("norms") / file; };
        const std::vector<std::tuple<const char*, NormsOptions, std::size_t, std::size_t, bool>> files{
            {"cslb/norms.dat.gz", {}, 638, 5929, true},
            {"mcrae/CONCS_FEATS_concstats_brm.txt.gz", {}, 541, 2526, true},
            {"forbes/abstract.csv", {.classes = path("forbes/properties.tsv")}, 514, 50, true},
            {"binder/binder-norms.xlsx", {.threshold = 3, .columns = "Vision:Arousal"}, 534, 65, false},
            {"mcrae-x-things/mcrae-x-things.json.gz",
             {.classes = path("mcrae-x-things/mcrae-x-things-taxonomy.json")},
             1854,
             278,
             true}};
        for (const auto& [file, options, concepts, properties, hasClasses] : files) {
            const PropertyNorms norms = readNorms(path(file), options).norms;
            QCOMPARE(norms.concepts.size(), concepts);
            QCOMPARE(norms.properties.size(), properties);
            QCOMPARE(norms.classes.size(), hasClasses ? properties : 0);
        }
        QCOMPARE(readNorms(path("buchanan/top_to_final.csv.gz")).norms.concepts.size(), 3722U);
    }

    void readsEachRdmOfAMatlabStructArray() {
        REQUIRE_REAL_DATA();
        std::string labels;
        for (int picture = 1; picture <= 92; ++picture)
            labels += "picture" + std::to_string(picture) + '\n';
        const LoadedRdms loaded = readRdms(std::vector{getRealDataPath("brain/kriegeskorte92/92_brainRDMs.mat")},
                                           {temporaryDirectory_.write("92.txt", labels)});
        QCOMPARE(loaded.rdms.size(), 8U);
        QCOMPARE(loaded.rdms[7].distances.size(), countItemPairs(92));
    }
};

SPARSELENS_TEST(BenchmarksTest)
#include "benchmarks_test.moc"
