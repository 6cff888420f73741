#include "core/io/sidecar_files.h"

#include "core/io/bytes/input_stream.h"
#include "core/io/members.h"

#include <nlohmann/json.hpp>

namespace sparselens {
namespace {

namespace fs = std::filesystem;

bool isExistingFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

struct ProjectorTensor {
    Member member;
    fs::path values;
    fs::path metadata;
    std::size_t width = 0;
};

/// A configuration's paths are relative to a web server's root, so the file may also lie right beside it.
fs::path resolveProjectorPath(const fs::path& configuration, const fs::path& specified) {
    if (specified.empty())
        return {};
    const fs::path asSpecified = configuration.parent_path() / specified.relative_path();
    return isExistingFile(asSpecified) ? asSpecified : configuration.parent_path() / specified.filename();
}

/// Empty if the file is not a configuration.
std::vector<ProjectorTensor> findProjectorTensors(const fs::path& configuration) {
    std::vector<ProjectorTensor> tensors;
    if (configuration.extension() != ".json" || !isExistingFile(configuration))
        return tensors;
    try {
        const auto document = nlohmann::json::parse(InputStream::fromFile(configuration).take(1 << 20));
        for (const nlohmann::json& entry : document.at("embeddings")) {
            const auto shape = entry.at("tensorShape").get<std::array<std::uint32_t, 2>>();
            tensors.push_back(
                {{entry.value("tensorName", ""), std::to_string(shape[0]) + " x " + std::to_string(shape[1])},
                 resolveProjectorPath(configuration, entry.at("tensorPath").get<std::string>()),
                 resolveProjectorPath(configuration, entry.value("metadataPath", "")),
                 shape[1]});
        }
    } catch (const nlohmann::json::exception&) {
        return {};
    }
    return tensors;
}

/// The entries for a raw .bytes file in the configurations beside it.
std::vector<ProjectorTensor> findTensorsDescribing(const fs::path& path) {
    std::vector<ProjectorTensor> tensors;
    if (path.extension() != ".bytes")
        return tensors;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(path.has_parent_path() ? path.parent_path() : ".", ignored)) {
        for (const ProjectorTensor& tensor : findProjectorTensors(entry.path())) {
            if (fs::equivalent(tensor.values, path, ignored))
                tensors.push_back(tensor);
        }
    }
    return tensors;
}

void useTensor(const ProjectorTensor& tensor, ReadOptions& options) {
    if (options.labels.empty() && isExistingFile(tensor.metadata))
        options.labels = tensor.metadata;
    if (!options.dimensions && tensor.values.extension() == ".bytes") {
        options.dimensions = tensor.width;
        options.encoding = Encoding::RawFloat32;
    }
}

void openConfiguration(std::vector<ProjectorTensor> tensors, fs::path& path, ReadOptions& options) {
    std::erase_if(tensors, [](const ProjectorTensor& tensor) { return !isExistingFile(tensor.values); });
    if (tensors.empty())
        throw Error(path.string(), "it is an Embedding Projector configuration, but none of its tensors is beside it");
    std::vector<Member> members(tensors.size());
    std::ranges::transform(tensors, members.begin(), &ProjectorTensor::member);
    const ProjectorTensor& tensor = tensors[chooseMember(path.string(), members, options.member)];
    path = tensor.values;
    options.member.clear();
    useTensor(tensor, options);
}

} // namespace

fs::path getLabelSidecarPath(fs::path matrix) {
    if (matrix.extension() == ".gz")
        matrix.replace_extension();
    if (matrix.extension() == ".npy" || matrix.extension() == ".npz")
        return matrix.replace_extension(".words.txt");
    return matrix.extension() == ".tsv" ? matrix.replace_extension(".metadata.tsv") : fs::path();
}

fs::path getMetadataSidecarPath(const fs::path& matrix) {
    fs::path words = getLabelSidecarPath(matrix);
    return words.empty() ? words : words.replace_extension().replace_extension(".metadata.jsonl");
}

std::vector<fs::path> listSidecarFiles(const fs::path& path) {
    std::vector<fs::path> files{getLabelSidecarPath(path), getMetadataSidecarPath(path)};
    for (const auto& tensors : {findProjectorTensors(path), findTensorsDescribing(path)}) {
        for (const ProjectorTensor& tensor : tensors)
            files.insert(files.end(), {tensor.values, tensor.metadata});
    }
    return files;
}

void findSidecarFiles(fs::path& path, ReadOptions& options) {
    if (auto tensors = findProjectorTensors(path); !tensors.empty())
        return openConfiguration(std::move(tensors), path, options);
    if (!options.dimensions) {
        for (const ProjectorTensor& tensor : findTensorsDescribing(path))
            useTensor(tensor, options);
    }
    if (options.labels.empty() && options.labelMember.empty() && isExistingFile(getLabelSidecarPath(path)))
        options.labels = getLabelSidecarPath(path);
    if (options.labelMetadata.empty() && !options.labels.empty() && options.labels == getLabelSidecarPath(path) &&
        isExistingFile(getMetadataSidecarPath(path)))
        options.labelMetadata = getMetadataSidecarPath(path);
}

} // namespace sparselens
