#include "core/steps/brain/brain_step.h"
#include "core/steps/norms/norms_step.h"
#include "core/steps/similarity/similarity_step.h"
#include "tests/core/eval/evaluating.h"

#include <fmt/format.h>

using namespace sparselens;
using namespace sparselens::test;

class AwkwardDataTest : public QObject {
    Q_OBJECT
    TemporaryDirectory temporaryDirectory_;
    const Input model_ = loadModel(temporaryDirectory_.write(
        "v.txt", "a 1 2 9 4\nb 2 1 7 7\nc 9 1 2 3\nd 8 3 1 1\ne 1 9 3 2\nf 3 8 1 6\ng 4 4 5 1\n"));

    /// The RDM of points on a line, with its items in the given order.
    std::filesystem::path writeRdm(const std::string& name, std::string_view order, bool asSimilarity = false,
                                   std::string_view missing = {}) {
        std::string text = fmt::format(",{}\n", fmt::join(order, ","));
        for (const char row : order) {
            text += row;
            for (const char column : order) {
                const double distance = std::abs(std::exp((row - 'a') / 3.0) - std::exp((column - 'a') / 3.0)) / 8;
                const bool isMissing =
                    row != column && missing.find(row) != missing.npos && missing.find(column) != missing.npos;
                text += isMissing ? ",NaN" : fmt::format(",{}", asSimilarity ? 1 - distance : distance);
            }
            text += '\n';
        }
        return temporaryDirectory_.write(name, text);
    }

    Json evaluateBrain(std::vector<std::filesystem::path> files) {
        return evaluate(brainKind, {model_}, {.data = {std::move(files)}, .resamples = 10, .permutations = 10})->report;
    }

private slots:
    void alignsRdmsByLabelAndTellsTheirKind() {
        const Json plain = evaluateBrain({writeRdm("plain.csv", "abcdefg")});
        const Json other = evaluateBrain({writeRdm("other.csv", "cagbfed", true)});
        VERIFY_NEAR(other["rsa"], plain["rsa"].get<double>(), 1e-9);
        VERIFY_NEAR(other["two_vs_two"], plain["two_vs_two"].get<double>(), 1e-9);
        QVERIFY(plain["participants"][0]["kind"] == "distance");
        QVERIFY(other["participants"][0]["kind"] == "similarity");
    }

    void masksCellsThatAnyRdmMisses() {
        const Json report =
            evaluateBrain({writeRdm("1.csv", "abcdefg", false, "ab"), writeRdm("2.csv", "abcdefg", false, "ce")});
        QVERIFY(report["masked_cells"] == 2);
        VERIFY_NEAR(report["ceiling_lower"], 1, 1e-9);
        QVERIFY(std::isfinite(report["rsa"].get<double>()));
    }

    void explainsTooLittleOverlap() {
        VERIFY_CONTAINS(captureError([&] { evaluateBrain({writeRdm("far.csv", "fghijk")}); }), "v.txt has 2 of them");
        const auto pairs = temporaryDirectory_.write("pairs.txt", "chien chat 9\nchien loup 7\nchat rat 3\na b 1\n");
        VERIFY_CONTAINS(captureError([&] { evaluate(similarityKind, {model_}, {.data = {.files = {pairs}}}); }),
                        "chien");
        const auto norms = temporaryDirectory_.write("norms.csv", "concept,property\na,red\nb,red\n");
        VERIFY_CONTAINS(captureError([&] { evaluate(normsKind, {model_}, {.data = {.files = {norms}}}); }),
                        "at least 10");
    }

    void countsZeroVectorsAndRefusesConstantOnes() {
        const auto pairs = temporaryDirectory_.write("pairs.txt", "a b 9\na c 7\nb c 3\nc d 1\n");
        const ResultPtr result =
            evaluate(similarityKind, {loadModel(temporaryDirectory_.write("z.txt", "a 1 2\nb 2 1\nc 5 1\nd 0 0\n"))},
                     {.data = {.files = {pairs}}});
        QVERIFY(std::isfinite(result->report["spearman"].get<double>()));
        VERIFY_CONTAINS(QString::fromStdString(result->warnings.at(0).text), "zeros in 1 pair");
        const Input constant = loadModel(temporaryDirectory_.write("c.txt", "a 1 2\nb 1 2\nc 1 2\nd 1 2\n"));
        VERIFY_CONTAINS(captureError([&] { evaluate(similarityKind, {constant}, {.data = {.files = {pairs}}}); }),
                        "the same cosine");
    }
};

SPARSELENS_TEST(AwkwardDataTest)
#include "awkward_data_test.moc"
