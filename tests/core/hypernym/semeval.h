#pragma once

#include "tests/support/test.h"

namespace sparselens::test {

/// For example ("1A.english", "training", "gold").
inline std::filesystem::path getSemEvalPath(const std::string& task, const std::string& split,
                                            const std::string& part) {
    return getRealDataPath("hypernym/" + split + '/' + part + '/' + task + '.' + split + '.' + part + ".txt");
}

} // namespace sparselens::test
