#include "tests/app/program.h"

using namespace sparselens::test;

class LauncherTest : public QObject {
    Q_OBJECT
    TemporaryDirectory temporaryDirectory_;
    std::string vectors_;

    /// `variables` is a space-separated list of NAME=VALUE.
    static ProgramRun runWithVariables(const QString& variables, const std::vector<std::string>& arguments) {
        return runProgram(arguments, QStringList{"env"} + variables.split(' '));
    }

    [[nodiscard]] std::filesystem::path getModelPath() const {
        return temporaryDirectory_.getPath(QTest::currentDataTag());
    }

    [[nodiscard]] ProgramRun runFit(const QString& variables) const {
        return runWithVariables(variables, {"fit", vectors_, "-o", getModelPath(), "-p", "2", "--lambda", "0.1"});
    }

private slots:
    void initTestCase() {
        vectors_ =
            temporaryDirectory_.write("vectors.txt", "cat 1 0 2\ndog 2 1 0\nfish 0 3 1\nbird 1 1 4\nant 5 2 1\n");
    }

    void singleProcessRunsAnyCommand_data() {
        QTest::addColumn<QString>("variables");
        QTest::newRow("srun-pmix") << "PMIX_RANK=0 PMIX_NAMESPACE=slurm.pmix.1.0 SLURM_STEP_NUM_TASKS=1";
        QTest::newRow("srun-pmix-ntasks") << "PMIX_RANK=0 SLURM_NTASKS=1";
        QTest::newRow("step-of-larger-job") << "PMIX_RANK=0 SLURM_STEP_NUM_TASKS=1 SLURM_NTASKS=8";
        QTest::newRow("rank-only") << "PMIX_RANK=0";
        QTest::newRow("mpirun") << "OMPI_COMM_WORLD_SIZE=1 PMIX_RANK=0 SLURM_STEP_NUM_TASKS=4";
        QTest::newRow("mpich") << "PMI_RANK=0 PMI_SIZE=1 SLURM_STEP_NUM_TASKS=4";
        QTest::newRow("sbatch-script") << "SLURM_NTASKS=8 SLURM_PROCID=0";
        QTest::newRow("srun-without-mpi") << "SLURM_STEP_NUM_TASKS=4 SLURM_PROCID=3";
        QTest::newRow("empty-values") << "OMPI_COMM_WORLD_SIZE= PMI_SIZE= PMIX_RANK=";
    }

    void singleProcessRunsAnyCommand() {
        QFETCH(QString, variables);
        QCOMPARE(runWithVariables(variables, {"info", vectors_}).status, 0);
        QCOMPARE(runFit(variables).status, 0);
        QVERIFY(std::filesystem::exists(getModelPath()));
    }

    void severalProcessesRefuseSerialCommands_data() {
        QTest::addColumn<QString>("variables");
        QTest::newRow("mpirun") << "OMPI_COMM_WORLD_SIZE=2 SLURM_STEP_NUM_TASKS=1";
        QTest::newRow("mpich") << "PMI_RANK=0 PMI_SIZE=2";
        QTest::newRow("mpich-pmi-port") << "PMI_ID=0 MPI_LOCALNRANKS=2";
        QTest::newRow("srun-pmix") << "PMIX_RANK=0 SLURM_STEP_NUM_TASKS=2";
        QTest::newRow("srun-pmix-ntasks") << "PMIX_RANK=0 SLURM_NTASKS=2";
        QTest::newRow("rank-exceeds-slurm-count") << "PMIX_RANK=1 SLURM_NTASKS=1";
    }

    void severalProcessesRefuseSerialCommands() {
        QFETCH(QString, variables);
        const ProgramRun run = runWithVariables(variables, {"info", vectors_});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.errors, "only fit");
    }

    void fitRefusesALauncherThatItCannotJoin_data() {
        QTest::addColumn<QString>("variables");
        QTest::addColumn<QString>("expected");
        QTest::newRow("mpich-rank-0") << "PMI_RANK=0 PMI_SIZE=3" << "started 3 processes (PMI_SIZE=3)";
        QTest::newRow("mpich-rank-2") << "PMI_RANK=2 PMI_SIZE=3" << "started 3 processes (PMI_SIZE=3)";
        QTest::newRow("no-total") << "PMI_ID=1" << "started at least 2 processes (PMI_ID=1)";
        QTest::newRow("other-mpirun") << "OMPI_COMM_WORLD_SIZE=2" << "started 2 processes (OMPI_COMM_WORLD_SIZE=2)";
    }

    void fitRefusesALauncherThatItCannotJoin() {
        QFETCH(QString, variables);
        QFETCH(QString, expected);
        const std::filesystem::path program = qEnvironmentVariable("SPARSELENS_PROGRAM").toStdString();
        const bool hasModule =
            std::filesystem::exists(program.parent_path() / "../lib/sparselens/libsparselens_mpi.so");
        // Open MPI leaks memory in MPI_Init, which would replace the exit status in a build with sanitizers.
        const ProgramRun run = runFit(variables + " LSAN_OPTIONS=detect_leaks=0");
        VERIFY_CONTAINS(run.errors, expected);
        VERIFY_CONTAINS(run.errors, hasModule ? "MPI_COMM_WORLD has size 1" : "requires the MPI module");
        QCOMPARE(run.status, 1);
        QVERIFY(!std::filesystem::exists(getModelPath()));
    }
};

SPARSELENS_TEST(LauncherTest)
#include "launcher_test.moc"
