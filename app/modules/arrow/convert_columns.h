#pragma once

#include "core/io/tables/arrow_protocol.h"

#include <arrow/type_fwd.h>

namespace sparselens {

/// A batch as flat columns of text, numbers and lists. A struct gives a column for each field, named "struct.field".
/// The names of Hugging Face's class labels replace their numbers, and its images are their bytes or else their paths.
struct FlatBatch {
    std::vector<ArrowField> fields;
    ArrowBatch batch;
};

FlatBatch flattenBatch(const arrow::RecordBatch& batch);

} // namespace sparselens
