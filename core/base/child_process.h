#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sparselens {

/// A program whose standard input and output are connected to this process. It is killed on destruction.
class ChildProcess {
public:
    /// Throws Error if it cannot be started.
    ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Fills `out` from its output. False if that ends first.
    [[nodiscard]] bool read(std::span<char> out) const;
    /// False if it has closed its input.
    [[nodiscard]] bool write(std::string_view bytes) const;

private:
    int socket_ = -1;
    int processId_ = 0;
};

} // namespace sparselens
