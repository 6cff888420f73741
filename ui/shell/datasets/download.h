#pragma once

#include "core/base/task_context.h"
#include "core/io/catalogue/catalogue.h"

namespace sparselens {

/// $SPARSELENS_DATA, or else "sparselens/data" in the user's cache directory.
std::filesystem::path getDataCacheDirectory();

/// Downloads a data set's files into `cache / id`, which it returns, and keeps none whose SHA-256 is not the
/// catalogue's. Files that are there already are checked, not fetched again. `source` replaces the catalogue's URLs: a
/// directory, searched at any depth for the files, plain or gzipped; or a URL below which they are at id/name. This is
/// the only code that accesses the network. It blocks, so the window runs it as a job, and it needs a QCoreApplication.
std::filesystem::path fetchDataSet(const DataSet& set, const std::filesystem::path& cache,
                                   const std::string& source = {}, const TaskContext& task = {});

} // namespace sparselens
