#include "core/io/benchmarks/read_rdms.h"

#include "core/base/parameter_error.h"
#include "core/base/text.h"
#include "core/io/benchmarks/rdm_sources.h"
#include "core/io/tables/columns.h"
#include "core/io/vectors/word_list.h"

#include <fmt/format.h>

#include <algorithm>

namespace sparselens {

std::shared_ptr<const Lexicon> resolveSpecifiedLabels(const std::string& location, std::size_t items,
                                                      const std::shared_ptr<const Lexicon>& labels) {
    if (!labels)
        throw ParameterError(Error(location, fmt::format("its {} items have no words", items)),
                             "list them, in order, with `rdm_labels`");
    if (labels->size() != items)
        throw Error(location,
                    fmt::format("it has {} items, but there are {}", items, formatCount(labels->size(), "label")));
    return labels;
}

LoadedRdms readRdms(std::span<const std::filesystem::path> paths, const RdmOptions& options, const TaskContext& task) {
    const auto labels = options.labels.empty()
                            ? nullptr
                            : std::make_shared<const Lexicon>(readWordList(options.labels, {}, task).rows.labels);
    LoadedRdms loaded;
    for (const std::filesystem::path& path : paths) {

        const std::unique_ptr<ArrayFile> arrays = openArrays(path, task);
        std::vector<RdmValues> found;
        if (arrays) {
            found = readWithMemberKey("data_member",
                                      [&] { return readArrayRdms(*arrays, options.member, labels, options.kind); });
        } else {
            const Table table = readBenchmarkTable(path, options.member, task);
            found = readLongRdms(table, options, loaded);
            if (found.empty())
                found = {readTableRdm(table, labels, options.kind)};
        }
        const std::string stem = sanitizeUtf8(path.stem().string());
        for (RdmValues& raw : found) {
            Rdm& rdm = loaded.rdms.emplace_back(buildRdm(raw, task));
            rdm.name = found.size() > 1 ? sanitizeUtf8(rdm.name) : stem;
            rdm.group = found.size() > 1
                            ? stem
                            : sanitizeUtf8(std::filesystem::absolute(path).parent_path().filename().string());
            loaded.kinds.push_back(raw.kind);
        }
    }
    if (loaded.rdms.empty())
        throw Error("no RDM was given");
    return loaded;
}

std::vector<std::filesystem::path> expandDirectories(std::span<const std::filesystem::path> paths) {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& path : paths) {
        if (!std::filesystem::is_directory(path)) {
            files.push_back(path);
            continue;
        }
        const auto before = std::ptrdiff_t(files.size());
        for (const auto& entry : std::filesystem::directory_iterator(path)) {
            if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.'))
                files.push_back(entry.path());
        }
        std::sort(files.begin() + before, files.end());
    }
    return files;
}

} // namespace sparselens
