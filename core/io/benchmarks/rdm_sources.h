#pragma once

// The two families of files that hold RDMs.

#include "core/io/benchmarks/rdm_values.h"
#include "core/io/benchmarks/read_rdms.h"
#include "core/io/tables/table.h"

namespace sparselens {

/// `labels` may be null. A file's own labels take precedence.
std::vector<RdmValues> readArrayRdms(ArrayFile& file, const std::string& member,
                                     const std::shared_ptr<const Lexicon>& labels, RdmKind kind);
RdmValues readTableRdm(const Table& table, const std::shared_ptr<const Lexicon>& labels, RdmKind kind);

/// A table with a row for each pair of items, and possibly for each participant. Empty if it has another layout.
std::vector<RdmValues> readLongRdms(const Table& table, const RdmOptions& options, LoadedRdms& loaded);

/// `labels`, if there are `items` of them. Throws Error otherwise.
std::shared_ptr<const Lexicon> resolveSpecifiedLabels(const std::string& location, std::size_t items,
                                                      const std::shared_ptr<const Lexicon>& labels);

} // namespace sparselens
