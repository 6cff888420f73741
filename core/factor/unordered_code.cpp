#include "core/factor/unordered_code.h"

namespace sparselens {

void UnorderedCode::writeSorted(std::uint32_t* sortedAtoms, float* sortedValues) const {
    // Counting ranks is vectorised and has no branches, so it is faster than sorting at the sizes of codes.
    for (std::size_t k = 0; k < atoms.size(); ++k) {
        std::uint32_t rank = 0;
        for (const std::uint32_t other : atoms)
            rank += std::int32_t(other) < std::int32_t(atoms[k]) ? 1 : 0;
        sortedAtoms[rank] = atoms[k];
        sortedValues[rank] = values[k];
    }
}

void UnorderedCode::appendTo(SparseMatrix& codes) const {
    const std::size_t first = codes.values.size();
    codes.columns.resize(first + atoms.size());
    codes.values.resize(first + atoms.size());
    writeSorted(codes.columns.data() + first, codes.values.data() + first);
    codes.offsets.push_back(codes.values.size());
}

} // namespace sparselens
