#include "core/base/communicator.h"

#include <mpi.h>

#include <algorithm>
#include <array>
#include <exception>

namespace sparselens {
namespace {

/// All processes of an MPI job. MPI's default is to abort the job on any error, so no return code needs checking.
class MpiCommunicator final : public Communicator {
public:
    MpiCommunicator() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &size_);
    }
    MpiCommunicator(const MpiCommunicator&) = delete;
    MpiCommunicator& operator=(const MpiCommunicator&) = delete;

    /// MPI_Finalize waits for the other ranks. A failed process must skip it: its exit status then aborts the job.
    ~MpiCommunicator() override {
        if (std::uncaught_exceptions() == 0)
            MPI_Finalize();
    }

    [[nodiscard]] std::size_t getRank() const override { return std::size_t(rank_); }
    [[nodiscard]] std::size_t size() const override { return std::size_t(size_); }

    void sum(Numbers numbers) const override {
        MPI_Datatype type = std::array{MPI_FLOAT, MPI_DOUBLE, MPI_UINT32_T}.at(numbers.index());
        const auto sumInPieces = [&](auto rest) {
            while (!rest.empty()) {
                const std::size_t count = std::min<std::size_t>(rest.size(), 1 << 26); // MPI counts in int.
                MPI_Allreduce(MPI_IN_PLACE, rest.data(), int(count), type, MPI_SUM, MPI_COMM_WORLD);
                rest = rest.subspan(count);
            }
        };
        std::visit(sumInPieces, numbers);
    }

private:
    int rank_ = 0;
    int size_ = 1;
};

} // namespace
} // namespace sparselens

/// The caller owns the communicator.
extern "C" [[gnu::visibility("default")]] sparselens::Communicator* sparselensJoinMpi() {
    return new sparselens::MpiCommunicator;
}
