#pragma once

#include "ui/features/lattice/lattice_session.h"

namespace sparselens {

/// An edited table is stored as text, one byte per cell.
inline constexpr std::size_t maxEditedCells = 250'000;

enum class TableSide { Objects, Attributes };

// Changes to the scene's cross table that can be undone. Indices are those of the table with its hidden parts.
// The first one turns a model's or a file's table into a typed one; the model and the file stay as they are.

bool isTableEditable(const LatticeSession& session);
void toggleCross(LatticeSession& session, std::uint32_t object, std::uint32_t attribute);
void addToTable(LatticeSession& session, TableSide side, const std::string& name);
void renameInTable(LatticeSession& session, TableSide side, std::uint32_t index, const std::string& name);
void removeFromTable(LatticeSession& session, TableSide side, std::uint32_t index);

/// This one leaves the table as it is.
void toggleHidden(LatticeSession& session, TableSide side, std::uint32_t index);

inline const Lexicon& getSideNames(const FormalContext& context, TableSide side) {
    return side == TableSide::Objects ? context.objects : context.attributes;
}

} // namespace sparselens
