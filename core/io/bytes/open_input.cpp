#include "core/io/bytes/open_input.h"

#include "core/base/text.h"
#include "core/io/bytes/decompress.h"
#include "core/io/limits.h"

#include <algorithm>

namespace sparselens {
namespace {

bool isPackage(const Archive& archive) {
    const auto isArray = [](const Member& entry) { return entry.name.ends_with(".npy"); };
    return archive.has("xl/workbook.xml") || findPyTorchEntry(archive) ||
           (!archive.getEntries().empty() && std::ranges::all_of(archive.getEntries(), isArray));
}

void declineForeignPackage(const Archive& archive) {
    if (archive.has("mimetype") && archive.has("content.xml"))
        throw Error(archive.getName(), "it is an OpenDocument file; save the sheet as .xlsx or CSV");
}

bool isDocumentation(const Member& entry) {
    const std::string name = toLowerCase(std::filesystem::path(entry.name).filename().string());
    return name.starts_with("readme") || name.starts_with("license") || name.starts_with("licence");
}

/// Removes the entry's name from the front of `member`.
std::string takeEntry(const Archive& archive, std::string& member) {
    for (const Member& entry : archive.getEntries()) {
        if (member == entry.name || member.starts_with(entry.name + '/')) {
            member.erase(0, entry.name.size() + 1);
            return entry.name;
        }
    }
    std::vector<Member> candidates = archive.getEntries();
    std::erase_if(candidates, isDocumentation);
    return candidates[chooseMember(archive.getName(), candidates, candidates.size() == 1 ? "" : member)].name;
}

} // namespace

std::optional<std::string> findPyTorchEntry(const Archive& archive) {
    for (const Member& entry : archive.getEntries()) {
        if (entry.name.ends_with("/data.pkl") && archive.has(entry.name.substr(0, entry.name.rfind('/')) + "/version"))
            return entry.name;
    }
    return std::nullopt;
}

OpenedInput openInput(const std::filesystem::path& path, const std::string& member, const TaskContext& task) {
    return openInput(InputStream::fromFile(path), member, task);
}

OpenedInput openInput(InputStream stream, const std::string& member, const TaskContext& task) {
    OpenedInput input{std::move(stream), {}, member};
    for (int depth = 0; depth <= maxNesting; ++depth) {
        if (const std::string_view compression = getCompression(input.stream); !compression.empty()) {
            input.layers.emplace_back(compression);
            input.stream = openDecompressedStream(std::move(input.stream));
            continue;
        }
        const std::string_view kind = Archive::getKind(input.stream);
        if (kind.empty())
            return input;
        Archive archive(input.stream, task);
        if (isPackage(archive)) {
            input.package = std::move(archive);
            return input;
        }
        declineForeignPackage(archive);
        const std::string entry = takeEntry(archive, input.member);
        input.layers.emplace_back(kind);
        input.entry += entry + '/';
        input.stream = archive.open(entry);
    }
    throw Error(input.stream.getName(), "it is packed more than " + std::to_string(maxNesting) + " levels deep");
}

} // namespace sparselens
