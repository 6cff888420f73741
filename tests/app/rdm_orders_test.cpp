#include "tests/app/program.h"

using namespace sparselens::test;

class RdmOrdersTest : public QObject {
    Q_OBJECT

private slots:
    void rsaIsOneForEachParticipant() {
        const std::filesystem::path directory = getFixturePath("core/io/files/benchmarks");
        for (const char* name : {"rdms-own-orders.mat", "rdms-own-orders-meadows.mat"}) {
            const ProgramRun run =
                runProgram({"eval", "brain", directory / "rdms-own-orders-vectors.npz", directory / name, "--json"});
            QVERIFY2(run.status == 0, qPrintable(run.errors));
            const nlohmann::json participants = run.parseJson().at("participants");
            QCOMPARE(participants.size(), 2U);
            for (const nlohmann::json& participant : participants)
                VERIFY_NEAR(participant.at("scores").at(0).at("rsa").at("value").get<double>(), 1, 1e-6);
        }
    }
};

SPARSELENS_TEST(RdmOrdersTest)
#include "rdm_orders_test.moc"
