#pragma once

#include <filesystem>
#include <string>

namespace sparselens {

/// Keeps the latest checkpoint of one fit, which `key` identifies by its inputs, its settings and the release.
class CheckpointFile {
public:
    CheckpointFile(std::filesystem::path path, std::string key) : path_(std::move(path)), key_(std::move(key)) {}

    /// Empty if there is none, or if it is corrupt or belongs to another fit.
    [[nodiscard]] std::string read() const;
    void write(const std::string& checkpoint) const;

private:
    std::filesystem::path path_;
    std::string key_;
};

} // namespace sparselens
