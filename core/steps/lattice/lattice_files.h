#pragma once

#include "core/figure/diagram.h"
#include "core/steps/lattice/lattice_step.h"

namespace sparselens {

enum class LatticeFormat { Tikz, Dot, GraphMl, Concepts, Burmeister, ConExp, CrossTable, Fimi };

struct LatticeFormatName {
    const char* name;
    const char* extension;
};

/// In the order of LatticeFormat.
inline constexpr std::array<LatticeFormatName, 8> latticeFormatNames{{{"TikZ", "tex"},
                                                                      {"DOT", "dot"},
                                                                      {"GraphML", "graphml"},
                                                                      {"JSON", "json"},
                                                                      {"Burmeister context", "cxt"},
                                                                      {"ConExp context", "cex"},
                                                                      {"CSV cross table", "csv"},
                                                                      {"FIMI context", "dat"}}};

/// By the extension.
std::optional<LatticeFormat> getLatticeFormat(const std::filesystem::path& file);

/// Only the TikZ format uses the diagram.
void writeLattice(const std::filesystem::path& file, LatticeFormat format, const LatticeAnalysis& analysis,
                  const OrderDiagram& diagram, const TaskContext& task = {});

} // namespace sparselens
