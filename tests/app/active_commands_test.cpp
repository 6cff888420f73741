#include "core/base/random.h"
#include "core/io/model_directory.h"
#include "tests/app/program.h"

#include <fmt/format.h>

using namespace sparselens;
using namespace sparselens::test;

class ActiveCommandsTest : public QObject {
    Q_OBJECT
    TemporaryDirectory temporaryDirectory_;
    const std::string training_ = writeVectors("training.txt", 400);
    const std::string heldOut_ = writeVectors("held-out.txt", 3);
    const std::string model_ = temporaryDirectory_.getPath("model");

    std::string writeVectors(const std::string& name, std::size_t rowCount) {
        Random random(rowCount);
        std::string text;
        for (std::size_t row = 0; row < rowCount; ++row) {
            text += fmt::format("w{}", row);
            for (std::size_t column = 0; column < 10; ++column)
                text += fmt::format(" {:.3f}", random.drawUniform() - 0.5);
            text += '\n';
        }
        return temporaryDirectory_.write(name, text);
    }

private slots:
    void fitsEncodesAndEvaluates() {
        const auto fitted =
            runProgram({"fit", training_, "-o", model_, "-p", "20", "--active", "2", "--json"}).parseJson();
        QCOMPARE(fitted["nonzeros_per_word"].get<double>(), 2.0);
        QCOMPARE(fitted["active"].get<int>(), 2);
        const Model stored = readModel(model_);
        QVERIFY(stored.coding == CodingRule(ActiveLimit{2}));
        QCOMPARE(stored.fvu.value(), fitted["fvu"].get<double>());

        const auto again = runProgram({"eval", "reconstruction", model_, training_, "--json"}).parseJson();
        VERIFY_NEAR(again["fvu"].get<double>(), stored.fvu.value(), 1e-9);
        QCOMPARE(again["dead_fraction"].get<double>(), 0.0);

        const auto encoded =
            runProgram({"encode", model_, heldOut_, "-o", temporaryDirectory_.getPath("encoded"), "--json"})
                .parseJson();
        const auto heldOut = runProgram({"eval", "reconstruction", model_, heldOut_, "--json"}).parseJson();
        QCOMPARE(heldOut["fvu"].get<double>(), encoded["fvu"].get<double>());
        QCOMPARE(heldOut["l0"].get<double>(), 2.0);
        QCOMPARE(heldOut["dead_fraction"].get<double>(), encoded["unused_dimensions"].get<double>() / 20);
        QVERIFY(heldOut["dead_fraction"].get<double>() >= 0.7);

        VERIFY_CONTAINS(runProgram({"eval", "reconstruction", model_, writeVectors("one.txt", 1)}).errors,
                        "the FVU is undefined");
    }

    void requiresOneCodingRule() {
        const std::vector<std::string> fit{"fit", training_, "-o", temporaryDirectory_.getPath("rejected"), "-p", "20"};
        for (const std::vector<std::string>& rules : {std::vector<std::string>{},
                                                      {"--active", "2", "--lambda", "0.1"},
                                                      {"--active", "2", "--sparsity", "0.9"}}) {
            std::vector<std::string> arguments = fit;
            arguments.append_range(rules);
            VERIFY_CONTAINS(runProgram(arguments).errors, "specify either --lambda or --sparsity or --active");
        }
    }

    void sweepsOverK() {
        const std::filesystem::path output = temporaryDirectory_.getPath("sweep");
        const auto points = runProgram({"sweep", training_, "-p", "16", "--active", "4,1,2", "-o", output, "--json"})
                                .parseJson()["points"];
        QCOMPARE(points.size(), 3U);
        for (std::size_t point = 1; point < 3; ++point) {
            QCOMPARE(points[point]["active"].get<int>(), 1 << point);
            QVERIFY(points[point]["fvu"].get<double>() < points[point - 1]["fvu"].get<double>());
        }
        VERIFY_CONTAINS(QString::fromStdString(readFileContents(output / "fvu-data.csv")), "FVU");

        const auto refitted = runProgram({"sweep", training_, "-p", "16", "--active", "4,1,2", "--point", "1", "-o",
                                          temporaryDirectory_.getPath("point"), "--json"})
                                  .parseJson();
        QCOMPARE(refitted["fvu"].get<double>(), points[1]["fvu"].get<double>());
        VERIFY_CONTAINS(runProgram({"sweep", training_, "-p", "3,16", "--active", "4"}).errors,
                        "--active must be from 1");
    }
};

SPARSELENS_TEST(ActiveCommandsTest)
#include "active_commands_test.moc"
