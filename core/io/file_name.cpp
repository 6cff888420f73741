#include "core/io/file_name.h"

#include <algorithm>
#include <array>

namespace sparselens {

std::string deriveNameFromPath(const std::filesystem::path& path) {
    std::filesystem::path name = path.has_filename() ? path.filename() : path.parent_path().filename();
    // Only known extensions are removed, since names like glove.6B.100d contain dots.
    constexpr std::array endings{".gz",  ".xz",  ".zip",  ".txt", ".bin", ".vec", ".npy",  ".npz",        ".csv",
                                 ".tsv", ".mat", ".xlsx", ".h5",  ".dat", ".tab", ".json", ".safetensors"};
    while (std::ranges::count(endings, name.extension().string()) > 0)
        name = name.stem();
    return name.string();
}

} // namespace sparselens
