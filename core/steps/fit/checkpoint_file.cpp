#include "core/steps/fit/checkpoint_file.h"

#include "core/io/bytes/input_stream.h"
#include "core/io/bytes/output.h"
#include "core/io/hash.h"

namespace sparselens {

// The file contains the key, the checkpoint's hash, which has the same length, and the checkpoint.

std::string CheckpointFile::read() const {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path_, ignored))
        return {};
    InputStream input = InputStream::fromFile(path_);
    if (input.take(key_.size()) != key_)
        return {};
    const std::string hash = input.take(key_.size());
    std::string checkpoint = input.take(input.getRemainingBytes().value_or(0));
    return computeHash(checkpoint) == hash ? std::move(checkpoint) : std::string();
}

void CheckpointFile::write(const std::string& checkpoint) const {
    OutputFile file(path_);
    file.write(key_ + computeHash(checkpoint));
    file.write(checkpoint);
    file.commit();
}

} // namespace sparselens
