#include "core/base/memory.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>

namespace sparselens {
namespace {

/// The value after `key` on a line of a Linux status file.
std::optional<std::string> readStatusText(const std::filesystem::path& file, std::string_view key) {
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        if (const std::size_t at = line.find(key); at != std::string::npos)
            return line.substr(at + key.size());
    }
    return std::nullopt;
}

/// Nullopt for "max" and "unlimited".
std::optional<std::size_t> readStatusNumber(const std::filesystem::path& file, std::string_view key = {}) {
    const std::string text = readStatusText(file, key).value_or("");
    char* end = nullptr;
    const std::size_t number = std::strtoull(text.c_str(), &end, 10);
    return end == text.c_str() ? std::nullopt : std::optional(number);
}

} // namespace

std::size_t getAvailableMemory() {
    const std::optional<std::size_t> freeKilobytes = readStatusNumber("/proc/meminfo", "MemAvailable:");
    std::size_t available = freeKilobytes ? *freeKilobytes * 1024 : SIZE_MAX;
    const auto limit = [&](std::optional<std::size_t> maximum, std::string_view use) {
        if (maximum)
            available =
                std::min(available,
                         *maximum - std::min(*maximum, 1024 * readStatusNumber("/proc/self/status", use).value_or(0)));
    };
    limit(readStatusNumber("/proc/self/limits", "Max address space"), "VmSize:");
    limit(readStatusNumber("/proc/self/limits", "Max data size"), "VmData:");
    // Containers and Slurm set these limits on the process's control group or on an ancestor.
    for (const auto& [key, root, name] : {std::tuple("0::/", "/sys/fs/cgroup", "memory.max"),
                                          {":memory:/", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"}}) {
        std::filesystem::path group = readStatusText("/proc/self/cgroup", key).value_or("");
        for (bool isRoot = false; !isRoot; group = group.parent_path()) {
            isRoot = !group.has_relative_path();
            limit(readStatusNumber(root / group / name), "RssAnon:");
        }
    }
    return available;
}

void checkAvailableMemory(double bytes, const std::string& what, const std::string& advice) {
    constexpr double negligible = 16e6;
    if (bytes < negligible)
        return;
    if (const std::size_t available = getAvailableMemory(); bytes > double(available)) {
        throw Error(fmt::format("{} would need about {} of memory, and {} is available; {}", what,
                                formatByteSize(std::uint64_t(bytes)), formatByteSize(available), advice));
    }
}

} // namespace sparselens
