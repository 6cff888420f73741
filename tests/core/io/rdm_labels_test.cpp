#include "core/io/benchmarks/rdm_sources.h"
#include "core/io/benchmarks/read_rdms.h"
#include "core/io/vectors/word_list.h"
#include "tests/support/test.h"

using namespace sparselens;
using namespace sparselens::test;

namespace {

/// Space-separated arrays with one-letter labels: "rdm:3" is a 3 x 3 matrix, "rdms:3x2" a stack of two, and
/// "words=abc" a list of three strings.
class MockRdmFile final : public ArrayFile {
public:
    explicit MockRdmFile(const QString& layout) : ArrayFile("mock", "mat") {
        for (const QString& entry : layout.split(' ')) {
            const bool isList = entry.contains('=');
            const QStringList parts = entry.split(isList ? '=' : ':');
            letters_.push_back(parts[1]);
            const std::size_t itemCount = parts[1].section('x', 0, 0).toUInt();
            const std::size_t rdmCount = std::max(parts[1].section('x', 1, 1).toUInt(), 1U);
            if (isList)
                add({ArrayInfo::Strings, parts[0].toStdString(), {std::size_t(parts[1].size())}});
            else
                add({ArrayInfo::Numbers, parts[0].toStdString(), {rdmCount, itemCount, itemCount}});
        }
    }

    static std::vector<std::string> splitLetters(const QString& letters) {
        std::vector<std::string> labels;
        for (const QChar letter : letters)
            labels.emplace_back(1, letter.toLatin1());
        return labels;
    }

private:
    RawArray readRawAt(std::size_t index) override {
        const Shape& shape = getArrays()[index].shape;
        return {
            InputStream::fromBytes(getName(), std::string(countElements(shape), 0)), {ElementType::Unsigned, 1}, shape};
    }

    std::vector<std::string> readStringsAt(std::size_t index) override { return splitLetters(letters_[index]); }

    QStringList letters_;
};

} // namespace

class RdmLabelsTest : public QObject {
    Q_OBJECT

    /// The labels of each RDM, like "abc cab".
    static QString readLabels(const QString& layout, const QString& specified = {}, const std::string& member = {}) {
        MockRdmFile file(layout);
        const auto labels = specified.isEmpty()
                                ? nullptr
                                : std::make_shared<const Lexicon>(getLexicon(MockRdmFile::splitLetters(specified)));
        QStringList orders;
        for (const RdmValues& rdm : readArrayRdms(file, member, labels, RdmKind::Detect))
            orders << QString::fromStdString(toLines(*rdm.items)).remove('\n');
        return orders.join(' ');
    }

private slots:
    void participantsHaveEqualDistancesByLabel_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"rdms-own-orders.mat", "rdms-own-orders-meadows.mat", "cells.mat", "stack.mat",
                                 "stack.npz", "variables.npz", "groups.h5", "attributes.h5"})
            QTest::newRow(name) << name;
    }

    void participantsHaveEqualDistancesByLabel() {
        QFETCH(QString, name);
        const auto rdms = readRdms(std::vector{getFixturePath("core/io/files/benchmarks/" + name.toStdString())}).rdms;
        QCOMPARE(rdms.size(), 2U);
        const Lexicon& first = *rdms[0].items;
        const Lexicon& second = *rdms[1].items;
        QVERIFY(first != second);
        for (std::size_t i = 0; i < first.size(); ++i) {
            for (std::size_t j = i + 1; j < first.size(); ++j)
                VERIFY_NEAR(rdms[1].getDistance(second.find(first[i]).value(), second.find(first[j]).value()),
                            rdms[0].getDistance(i, j), 1e-9);
        }
    }

    void pairsListsWithRdms_data() {
        QTest::addColumn<QString>("layout");
        QTest::addColumn<QString>("expected");
        for (const auto& [layout, expected] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"ann:3 bob:3 words=abc", "abc abc"},
                 {"ann:3 bob:3 meta/word_list=abc", "abc abc"},
                 {"rdm_words:3 rdm_images:3 words=abc", "abc abc"},
                 {"ann:3 bob:3 files=xyz words=abc", "abc abc"},
                 {"s(1).RDM:3 s(2).RDM:3 s(2).words=cab words=abc", "abc cab"},
                 {"s(1).RDM:4 s(1).words=abcd s(2).RDM:3 s(2).words=cab", "abcd cab"},
                 {"rdm_ann:4 rdm_bob:3 words_ann=abcd words_bob=cab", "abcd cab"},
                 {"rdm:4 words=abcd rotation:3 axes=xyz", "abcd"},
                 {"rdm1:3 rdm11:3 words11=cab words01=abc", "abc cab"},
                 {"annRdm:3 bobRdm:3 bobWords=cab annWords=abc", "abc cab"},
                 {"rdm_ann:3 rdm_ann_lee:3 words_ann=abc words_ann_lee=cab", "abc cab"},
                 {"rdm_1_2:3 rdm_2_1:3 rdm_3_3:3 words_1_2=abc words_2_1=cab words_3_3=bca", "abc cab bca"},
                 {"s1_run1:3 s1_run2:3 s2_run1:3 s2_run2:3 words_s1=abc words_s2=cab", "abc abc cab cab"},
                 {"rdms/ann:3 rdms/bob:3 labels/ann=abc labels/bob=cab", "abc cab"},
                 {"c{1}{1}:3 c{1}{2}=abc c{2}{1}:3 c{2}{2}=cab", "abc cab"},
                 {"rdms:3x2 words{1}=abc words{2}=cab", "abc cab"},
                 {"a/rdms:3x2 a/words=abc b/rdms:3x2 b/words=cab", "abc abc cab cab"},
                 {"c{1}:3 c{2}:3 c{3}=abc c{4}=abc", "abc abc"}})
            QTest::newRow(layout) << layout << expected;
    }

    void pairsListsWithRdms() {
        QFETCH(QString, layout);
        QFETCH(QString, expected);
        QCOMPARE(readLabels(layout), expected);
    }

    void rejectsAmbiguousPairings_data() {
        QTest::addColumn<QString>("layout");
        QTest::addColumn<QString>("expected");
        for (const char* layout : {"first:3 second:3 words=abc stimuli=cab", "c{1}:3 c{2}:3 c{3}=abc c{4}=cab",
                                   "rdms:3x2 words_ann=abc words_bob=cab", "rdms:3x2 words=abccba"})
            QTest::newRow(layout) << layout << "the labels are ambiguous";
        for (const char* layout :
             {"rdm_ann:3 rdm_bob:3 words_ann=abc", "rdm_ann:3 rdm_bob:3 words_ann=abc words_eve=cab",
              "rdm_1:3 rdm_2:3 words_0=abc words_1=cab", "ann/rdm:3 ann/words=abc bob/rdm:3 eve/words=cab",
              "s(1).RDM:3 s(1).words=abc s(2).RDM:3 s(2).words=aab"})
            QTest::newRow(layout) << layout << "no list of 3 distinct labels is paired";
    }

    void rejectsAmbiguousPairings() {
        QFETCH(QString, layout);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(captureError([&] { readLabels(layout); }), expected);
    }

    void selectedMemberKeepsItsLabels() {
        QCOMPARE(readLabels("rdm_ann:3 rdm_bob:3 words_ann=abc words_bob=cab", {}, "rdm_bob"), "cab");
    }

    void specifiedLabelsApplyOnlyToOneOrder() {
        QCOMPARE(readLabels("rdm_ann:3 rdm_bob:3 words_ann=abc words_bob=cab", "bca"), "abc cab");
        QCOMPARE(readLabels("rdm_ann:3 rdm_bob:3 files_ann=xyz files_bob=xyz", "bca"), "bca bca");
        QCOMPARE(readLabels("c{1}:3 c{2}:3 c{3}=abc c{4}=cab", "cab", "c{2}"), "cab");
        VERIFY_CONTAINS(captureError([] { readLabels("rdm_ann:3 rdm_bob:3 files_ann=xyz files_bob=zxy", "abc"); }),
                        "--rdm-labels cannot apply to every RDM");
    }
};

SPARSELENS_TEST(RdmLabelsTest)
#include "rdm_labels_test.moc"
