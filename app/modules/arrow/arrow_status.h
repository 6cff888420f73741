#pragma once

#include <arrow/result.h>
#include <stdexcept>

namespace sparselens {

/// Both throw std::runtime_error with Arrow's message.
inline void checkStatus(const arrow::Status& status) {
    if (!status.ok())
        throw std::runtime_error(status.message());
}

template <class T>
T takeValue(arrow::Result<T> result) {
    checkStatus(result.status());
    return std::move(result).ValueUnsafe();
}

} // namespace sparselens
