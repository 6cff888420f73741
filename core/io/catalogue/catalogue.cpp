#include "core/io/catalogue/catalogue.h"

#include "core/io/bytes/output.h"
#include "core/io/members.h"
#include "core/io/tables/text_input.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace sparselens {
namespace {

/// Names become paths in the cache, which they must not leave.
std::string getCacheName(const std::string& file, const nlohmann::json& value) {
    const std::filesystem::path name = value.get<std::string>();
    if (name.empty() || name.has_root_path() || std::ranges::count(name, "..") > 0)
        throw Error(file, quote(name.string()) + " is not a name inside a directory");
    return name.string();
}

std::vector<DataSet> parseCatalogue(const std::string& file, std::string_view text) {
    std::vector<DataSet> sets;
    try {
        for (const nlohmann::json& entry : nlohmann::json::parse(text)) {
            DataSet set{getCacheName(file, entry.at("id")),
                        entry.at("kind"),
                        entry.at("title"),
                        entry.at("citation"),
                        entry.at("terms"),
                        entry.value("page", ""),
                        entry.value("labels", ""),
                        {}};
            for (const nlohmann::json& item : entry.at("files"))
                set.files.push_back(
                    {getCacheName(file, item.at("name")), item.at("url"), item.at("bytes"), item.at("sha256")});
            set.inlineLabels = entry.value("inline_labels", std::vector<std::string>());
            if (!set.inlineLabels.empty())
                set.labels = getCacheName(file, entry.at("labels"));
            set.isSparse = entry.value("sparse", false);
            set.classes = entry.value("classes", "");
            set.columns = entry.value("columns", "");
            if (entry.contains("threshold"))
                set.threshold = entry.at("threshold").get<double>();
            sets.push_back(std::move(set));
        }
    } catch (const nlohmann::json::exception& error) {
        throw Error(file, std::string("it is not a catalogue: ") + error.what());
    }
    return sets;
}

} // namespace

std::uint64_t DataSet::getBytes() const {
    std::uint64_t total = 0;
    for (const DataFile& file : files)
        total += file.bytes;
    return total;
}

bool DataSet::isCached(const std::filesystem::path& cache) const {
    std::error_code ignored;
    return !files.empty() && std::ranges::all_of(files, [&](const DataFile& file) {
        return std::filesystem::file_size(cache / id / file.name, ignored) == file.bytes;
    });
}

void DataSet::writeInlineLabels(const std::filesystem::path& cache) const {
    if (inlineLabels.empty())
        return;
    const std::filesystem::path path = cache / id / labels;
    const std::string text = fmt::format("{}\n", fmt::join(inlineLabels, "\n"));
    std::error_code ignored;
    if (std::filesystem::file_size(path, ignored) != text.size() || readText(path) != text)
        writeFile(path, text);
}

const std::vector<DataSet>& getCatalogue() {
    static const std::vector<DataSet> sets = parseCatalogue("the built-in catalogue",
#include "catalogue.inc"
    );
    return sets;
}

std::vector<DataSet> readCatalogue(const std::filesystem::path& file) {
    return parseCatalogue(file.string(), readText(file));
}

} // namespace sparselens
