#pragma once

#include <mutex>

namespace sparselens {

/// Held around every use of HDF5 and of matio, which calls it: neither is guaranteed to be thread-safe. It also stops
/// HDF5 from printing its errors.
[[nodiscard]] std::unique_lock<std::recursive_mutex> lockHdf5();

} // namespace sparselens
