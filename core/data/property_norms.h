#pragma once

#include "core/data/lexicon.h"
#include "core/data/sparse_matrix.h"

namespace sparselens {

/// Which properties people list for which concepts.
struct PropertyNorms {
    std::string name;
    Lexicon concepts;
    Lexicon properties;
    Lexicon classes;        ///< One for each property, e.g. "taxonomic"; empty if the norms have no classes.
    SparseMatrix incidence; ///< Properties x concepts. Every entry is 1.
};

} // namespace sparselens
