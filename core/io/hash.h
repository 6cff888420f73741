#pragma once

#include "core/base/task_context.h"
#include "core/data/embedding.h"

#include <filesystem>
#include <string>
#include <string_view>

struct XXH3_state_s;

namespace sparselens {

/// XXH3-128 as 32 hexadecimal digits.
std::string computeHash(std::string_view bytes);

/// Incremental computeHash() for bytes that arrive in chunks.
class Hasher {
public:
    Hasher();
    void add(std::string_view bytes);
    [[nodiscard]] std::string getDigest() const;

private:
    std::shared_ptr<XXH3_state_s> state_;
};

/// Of the words, the shape and the values: the same whichever format they were read from.
std::string computeHash(const Embedding& vectors);
/// Of a file's bytes, or of the files of a MODEL or a directory of shards. Throws Error if they cannot be read.
std::string computeFileHash(const std::filesystem::path& path, const TaskContext& task = {});

} // namespace sparselens
