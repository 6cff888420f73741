#include "app/cli/launcher.h"

#include "core/base/error.h"
#include "core/base/system.h"
#include "core/io/tables/number.h"

#include <fmt/format.h>

#include <cstdlib>

namespace sparselens {
namespace {

/// What the launcher's environment variables state about the number of processes.
struct LaunchSize {
    std::size_t minProcessCount = 1;
    bool isExact = true;       ///< False if the launcher exports a rank but no total.
    std::string variable = {}; ///< The source of `minProcessCount` as NAME=VALUE, for messages.
};

std::optional<std::size_t> readCountVariable(const char* name) {
    const char* value = std::getenv(name);
    return value ? parseCount(value) : std::nullopt;
}

LaunchSize readLaunchSize() {
    const auto describe = [](const char* name, std::size_t minProcessCount, bool isExact) {
        return LaunchSize{minProcessCount, isExact, fmt::format("{}={}", name, std::getenv(name))};
    };
    // Open MPI's mpirun, then MPICH's mpiexec and srun --mpi=pmi2. Both take precedence over Slurm's variables, which
    // the processes of mpirun and mpiexec inherit from the allocation.
    for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
        if (const auto size = readCountVariable(name); size > 0U)
            return describe(name, *size, true);
    }
    // mpiexec -pmi-port exports the rank as PMI_ID, and only the process count of the local node.
    for (const char* name : {"PMI_RANK", "PMI_ID"}) {
        if (const auto rank = readCountVariable(name)) {
            const std::size_t localCount = readCountVariable("MPI_LOCALNRANKS").value_or(0);
            return localCount > *rank ? describe("MPI_LOCALNRANKS", localCount, false)
                                      : describe(name, *rank + 1, false);
        }
    }
    // The tasks of srun without an MPI plugin have no rank variable, and are independent.
    const auto rank = readCountVariable("PMIX_RANK");
    if (!rank)
        return {};
    // PMIx exports no size. SLURM_NTASKS can be that of the allocation, so the job step's count comes first.
    for (const char* name : {"SLURM_STEP_NUM_TASKS", "SLURM_NTASKS"}) {
        if (const auto size = readCountVariable(name); size > rank)
            return describe(name, *size, true);
    }
    return describe("PMIX_RANK", *rank + 1, false);
}

std::string describeLaunch(const LaunchSize& launch) {
    return fmt::format("the launcher started {}{} processes ({})", launch.isExact ? "" : "at least ",
                       launch.minProcessCount, launch.variable);
}

} // namespace

bool isMultiProcessJob() {
    return readLaunchSize().minProcessCount > 1;
}

std::unique_ptr<Communicator> createCommunicator() {
    const LaunchSize launch = readLaunchSize();
    const bool isParallel = launch.minProcessCount > 1;
    // Rank 0 of a PMIx job of unknown size must join, because any other ranks wait for it in MPI_Init.
    if (!isParallel && (launch.isExact || !std::getenv("PMIX_NAMESPACE")))
        return std::make_unique<Communicator>();

    std::unique_ptr<Communicator> communicator;
    try {
        communicator.reset(
            reinterpret_cast<Communicator* (*)()>(loadModuleFunction("sparselens_mpi", "sparselensJoinMpi"))());
    } catch (const Error& error) {
        if (!isParallel)
            return std::make_unique<Communicator>();
        throw Error(fmt::format("{}, which requires the MPI module (the package sparselens-mpi): {}",
                                describeLaunch(launch), error.what()));
    }
    // Under another implementation's launcher, MPI_Init succeeds and gives each process a communicator of size 1.
    const std::size_t size = communicator->size();
    if (launch.isExact ? size != launch.minProcessCount : size < launch.minProcessCount) {
        communicator.reset(); // Calls MPI_Finalize, which the destructor skips during stack unwinding.
        throw Error(fmt::format("{}, but MPI_COMM_WORLD has size {}: the MPI module's library cannot join this "
                                "launcher. Use the mpirun of the MPI library that the module is built with (Open MPI "
                                "for the package sparselens-mpi), or srun --mpi=pmix",
                                describeLaunch(launch), size));
    }
    return communicator;
}

} // namespace sparselens
