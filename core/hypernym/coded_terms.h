#pragma once

#include "core/data/hypernym_task.h"
#include "core/data/model.h"
#include "core/hypernym/terms.h"
#include "core/numeric/padded.h"

namespace sparselens {

/// The sources of terms' vectors, codes and frequencies.
struct TermSources {
    EmbeddingPtr vectors;
    EmbeddingPtr codes;
    /// If set, it encodes a term that has no code. Otherwise such a term takes its tokens' dimensions.
    ModelPtr model = {};
    std::optional<TermCounts> counts = {};
};

/// Terms with the data that Berend et al.'s features require.
struct CodedTerms {
    CodedTerms(const Lexicon& texts, const TermSources& sources, const TaskContext& task);

    std::vector<Term> terms;
    PaddedMatrix vectors; ///< The mean of the tokens' where a phrase has none.
    std::vector<float> lengths;
    SparseMatrix attributes; ///< A 1 wherever the code is not zero.
    /// Base 10. Without counts it follows from the row's rank, by Zipf's law.
    std::vector<float> logCounts;
};

} // namespace sparselens
