// Feeds libFuzzer's inputs to our own parsers. Any outcome but a result or an Error is a finding.
#include "core/io/benchmarks/read_norms.h"
#include "core/io/benchmarks/read_pairs.h"
#include "core/io/benchmarks/read_rdms.h"
#include "core/io/contexts/read_context.h"
#include "core/io/read_vectors.h"
#include "core/io/vectors/word_list.h"

#include <sys/mman.h>
#include <tbb/global_control.h>
#include <unistd.h>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace sparselens;
    static const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
    static const int descriptor = memfd_create("input", 0);
    static const std::filesystem::path path = "/proc/self/fd/" + std::to_string(descriptor);
    // matio and HDF5 parse these, and have fuzzers of their own.
    if (const std::string_view bytes(data, size); bytes.starts_with("MATLAB") || bytes.starts_with("\x89HDF"))
        return -1;
    if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, data, size, 0) != ssize_t(size))
        std::abort();
    try {
        // Each reader gets the inputs of some sizes, so that the fuzzer can steer towards it.
        switch (size % 8) {
        case 0:
            readWordList(path);
            break;
        case 1:
            readPairs(path);
            break;
        case 2:
            readNorms(path);
            break;
        case 3:
            readRdms(std::array{path});
            break;
        case 4:
            readContext(path);
            break;
        default:
            readVectors(path);
        }
    } catch (const Error&) {
    }
    return 0;
}
