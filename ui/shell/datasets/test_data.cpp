#include "ui/shell/datasets/test_data.h"

#include "core/base/text.h"
#include "core/io/file_name.h"
#include "core/steps/brain/brain_step.h"
#include "core/steps/data_sets.h"
#include "core/steps/dimensions/dimensions_step.h"
#include "core/steps/norms/norms_step.h"
#include "core/steps/similarity/similarity_step.h"
#include "ui/shell/datasets/download.h"
#include "ui/shell/datasets/example_files.h"

namespace sparselens {
namespace {

std::vector<TestData> listTestData(const DataSet& set, const std::filesystem::path& cache) {
    const std::string credit = set.title + ". " + set.citation;
    const EvaluationData reading = getEvaluationData(set, cache);
    if (set.kind == similarityKind.name) {
        std::vector<TestData> each;
        for (const std::filesystem::path& file : reading.files)
            each.push_back({DataKind::Similarity, file.stem().string(), {{file}}, credit});
        return each;
    }
    if (set.kind != normsKind.name && set.kind != brainKind.name)
        return {};
    try {
        set.writeInlineLabels(cache);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch)
        // A read-only cache must not hide the other sets. Evaluating this one reports the missing file.
    }
    const std::string name = set.title.substr(0, set.title.find(':'));
    return {{set.kind == normsKind.name ? DataKind::Norms : DataKind::Brain, name, reading, credit}};
}

} // namespace

std::string makeFilesName(std::span<const std::filesystem::path> files) {
    std::string first = sanitizeUtf8(deriveNameFromPath(files.front()));
    // The directory name is more informative, as in cslb/norms.dat, wordsim353/combined.csv and fMRI/b1.npy.
    if (files.size() > 2 || first == "norms" || first == "combined" || first == "data" || first == "pairs")
        first = sanitizeUtf8(files.front().parent_path().filename().string()) + '/' + first;
    return files.size() == 1   ? first
           : files.size() == 2 ? first + " and " + sanitizeUtf8(deriveNameFromPath(files.back()))
                               : first + " and " + std::to_string(files.size() - 1) + " more";
}

std::optional<TestData> getTestData(const Step& step) {
    const std::string& kind = step.kind;
    if (kind != similarityKind.name && kind != normsKind.name && kind != dimensionsKind.name && kind != brainKind.name)
        return {};
    const EvaluationData data = parseEvaluationSettings(step.settings).data;
    return TestData{kind == similarityKind.name ? DataKind::Similarity
                    : kind == brainKind.name    ? DataKind::Brain
                                                : DataKind::Norms,
                    makeFilesName(data.files), data};
}

std::vector<TestData> listAvailableData(const Catalogue& items) {
    std::vector<TestData> found;
    const std::filesystem::path cache = getDataCacheDirectory();
    for (const DataSet& set : getCatalogue()) {
        if (!set.files.empty() && set.isCached(cache))
            std::ranges::move(listTestData(set, cache), std::back_inserter(found));
    }
    found.push_back(
        {DataKind::Norms,
         "WordNet relations",
         {{unpackExample(exampleNorms)}},
         "Built in: kinds, parts, substances and groups of concrete nouns, derived from WordNet 3.0 (Princeton "
         "University). They are a dictionary's relations, not properties that people listed."});
    for (const auto& [id, item] : items) {
        if (const std::optional<TestData> data = getTestData(item.step))
            found.push_back(*data);
    }
    return found;
}

const StepDescriptor& getEvaluationDescriptor(DataKind kind) {
    return kind == DataKind::Similarity ? similarityKind : kind == DataKind::Norms ? normsKind : brainKind;
}

void checkReadable(const TestData& data, const TaskContext& task) {
    const EvaluationData& reading = data.reading;
    if (data.kind == DataKind::Brain)
        readRdms(expandDirectories(reading.files), reading.getRdmOptions(), task);
    else if (data.kind == DataKind::Norms)
        readNorms(reading.files.front(), reading.getNormsOptions(), task);
    else
        readPairs(reading.files.front(), reading.getPairsOptions(), task);
}

} // namespace sparselens
