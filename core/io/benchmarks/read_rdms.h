#pragma once

#include "core/io/benchmarks/rdm_values.h"

namespace sparselens {

struct RdmOptions {
    std::filesystem::path labels = {}; ///< Item labels for files that have none.
    RdmKind kind = RdmKind::Detect;
    std::string member = {}; ///< The one array or sheet to read.
    // Columns of a table with a row for each pair, by heading or number from 1.
    std::string firstColumn = {};
    std::string secondColumn = {};
    std::string valueColumn = {};
    std::string participantColumn = {};
};

struct LoadedRdms {
    std::vector<Rdm> rdms;
    std::vector<RdmKind> kinds;                       ///< The kind of each RDM as stored in its file.
    std::vector<std::string> detectedProperties = {}; ///< The roles of the columns of tables of pairs.
};

/// Reads every RDM in the given files: .npy, .npz, MATLAB, HDF5 (also rsatoolbox's) and tables. The RDMs of one file
/// are a group, and so are single RDMs in one directory.
LoadedRdms readRdms(std::span<const std::filesystem::path> paths, const RdmOptions& options = {},
                    const TaskContext& task = {});

/// The paths, with each directory replaced by the files in it.
std::vector<std::filesystem::path> expandDirectories(std::span<const std::filesystem::path> paths);

} // namespace sparselens
