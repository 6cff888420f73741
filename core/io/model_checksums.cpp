#include "core/io/model_checksums.h"

#include "core/base/error.h"
#include "core/io/bytes/output.h"
#include "core/io/hash.h"
#include "core/io/vectors/word_list.h"

#include <nlohmann/json.hpp>

namespace sparselens {
namespace {

constexpr const char* checksumsKey = "checksums";

nlohmann::json computeChecksums(nlohmann::json run, const Matrix& dictionary, const SparseMatrix& codes,
                                const Lexicon& words) {
    run.erase(checksumsKey);
    Hasher codesHasher;
    codesHasher.add(getBytes(std::span(codes.offsets)));
    codesHasher.add(getBytes(std::span(codes.columns)));
    codesHasher.add(getBytes(std::span(codes.values)));
    return {{"codes.npz", codesHasher.getDigest()},
            {"dictionary.npy", computeHash(getBytes(dictionary.getValues()))},
            {"words.txt", computeHash(toLines(words))},
            {"run.json", computeHash(run.dump())}};
}

} // namespace

void addModelChecksums(nlohmann::json& run, const Matrix& dictionary, const SparseMatrix& codes, const Lexicon& words) {
    run[checksumsKey] = computeChecksums(run, dictionary, codes, words);
}

void verifyModelChecksums(const std::filesystem::path& directory, const nlohmann::json& run, const Matrix& dictionary,
                          const SparseMatrix& codes, const Lexicon& words) {
    if (!run.contains(checksumsKey))
        return;
    const nlohmann::json& stored = run[checksumsKey];
    const nlohmann::json computed = computeChecksums(run, dictionary, codes, words);
    for (const auto& [name, checksum] : computed.items()) {
        if (!stored.contains(name) || stored[name] != checksum)
            throw Error((directory / name).string(),
                        "it does not match its checksum in run.json, so the model is damaged. If you edited the file "
                        "on purpose, delete the entry \"checksums\" from run.json");
    }
}

} // namespace sparselens
