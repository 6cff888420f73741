#pragma once

#include "core/io/bytes/archive.h"

namespace sparselens {

/// A file with its compression and archive layers unwrapped.
struct OpenedInput {
    InputStream stream;
    /// Set in place of the stream for the formats that are zip files themselves: .npz, .pt and .xlsx.
    std::optional<Archive> package = {};
    std::string member = {};              ///< The unresolved remainder of the requested member: an array or a sheet.
    std::string entry = {};               ///< The resolved prefix: the archive entry, then "/".
    std::vector<std::string> layers = {}; ///< The unwrapped layers, such as "zip" and "gzip".

    std::filesystem::path shardDirectory =
        {}; ///< Set in place of the stream for a directory of Parquet or Arrow files.

    [[nodiscard]] bool isWorkbook() const { return package && package->has("xl/workbook.xml"); }
};

/// The entry with the pickle, if the archive is a PyTorch file.
std::optional<std::string> findPyTorchEntry(const Archive& archive);

/// Opens a file that may be inside gzip, xz, bzip2, zstd, zip or tar, detected by content. `member` names an archive's
/// entry, and may be empty if there is only one. Throws MemberSelectionError otherwise.
OpenedInput openInput(const std::filesystem::path& path, const std::string& member = {}, const TaskContext& task = {});
OpenedInput openInput(InputStream stream, const std::string& member = {}, const TaskContext& task = {});

} // namespace sparselens
