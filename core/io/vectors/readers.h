#pragma once

#include "core/io/tables/table_source.h"
#include "core/io/vectors/read_job.h"

namespace sparselens {

/// Reads delimited text, which is any input that no VectorFormat recognises.
LabelledRows readTextVectors(OpenedInput input, ReadJob& job);

/// Assigns roles to a table's columns, and reads its rows.
LabelledRows readTableVectors(TableSource& table, ReadJob& job);

/// Runs `read`, then verifies the stream's checksum. Corrupt compressed data first cause parse errors, so if `read`
/// fails, a checksum failure is reported in place of its error.
template <class Read>
LabelledRows readVerified(InputStream& input, const ReadJob& job, Read read) {
    try {
        LabelledRows rows = read();
        job.verifyChecksum(input);
        return rows;
    } catch (const CorruptStreamError&) {
        throw;
    } catch (const Error&) {
        input.verify(job.task, 256 << 20);
        throw;
    }
}

} // namespace sparselens
