#pragma once

#include "core/base/communicator.h"

#include <memory>

namespace sparselens {

/// Whether the environment shows that an MPI launcher (mpirun, mpiexec, srun --mpi) started more than one process.
bool isMultiProcessJob();

/// The communicator of the MPI job, or a serial one. Throws Error if there are several and the MPI module is not
/// installed, or if the size of its communicator differs from the launcher's process count.
std::unique_ptr<Communicator> createCommunicator();

} // namespace sparselens
