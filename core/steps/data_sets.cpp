#include "core/steps/data_sets.h"

#include "core/schema/command_line.h"
#include "core/steps/brain/brain_step.h"
#include "core/steps/hypernyms/hypernym_step.h"
#include "core/steps/norms/norms_step.h"
#include "core/steps/similarity/similarity_step.h"

namespace sparselens {
namespace {

CommandLine buildPlaceholderCommand(const StepDescriptor& kind, const Json& settings) {
    return buildCommandLine(kind, settings, std::array{std::string(evaluatedInput.name)}, {});
}

/// Empty unless the files are named as in SemEval-2018 Task 9.
CommandLine buildHypernymCommand(const DataSet& set, const std::filesystem::path& directory) {
    HypernymSettings settings;
    for (const auto& [path, suffix] : {std::pair(&settings.train, "training.data.txt"),
                                       {&settings.trainGold, "training.gold.txt"},
                                       {&settings.queries, "test.data.txt"},
                                       {&settings.gold, "test.gold.txt"},
                                       {&settings.vocabulary, "vocabulary.txt"}}) {
        const auto file =
            std::ranges::find_if(set.files, [&](const DataFile& entry) { return entry.name.ends_with(suffix); });
        if (file == set.files.end())
            return {};
        *path = directory / file->name;
    }
    return buildPlaceholderCommand(hypernymKind, makeHypernymStep(hypernymKind, settings).settings);
}

} // namespace

EvaluationData getEvaluationData(const DataSet& set, const std::filesystem::path& cache) {
    const auto getPath = [&](const std::string& name) { return name.empty() ? "" : cache / set.id / name; };
    const bool takesSeveralFiles = set.kind == similarityKind.name || set.kind == brainKind.name;
    EvaluationData data;
    for (const DataFile& file : set.files) {
        if (file.name != set.labels && (takesSeveralFiles || data.files.empty()))
            data.files.push_back(getPath(file.name));
    }
    data.classes = getPath(set.classes);
    data.threshold = set.threshold;
    data.columns = set.columns;
    data.rdmLabels = getPath(set.labels);
    return data;
}

CommandLine buildDataSetCommand(const DataSet& set, const std::filesystem::path& cache) {
    if (set.kind == hypernymKind.name)
        return buildHypernymCommand(set, cache / set.id);
    const EvaluationData data = getEvaluationData(set, cache);
    if (data.files.empty())
        return {};
    for (const StepDescriptor* kind : {&similarityKind, &normsKind, &brainKind}) {
        if (set.kind == kind->name)
            return buildPlaceholderCommand(*kind, serializeEvaluation({data}));
    }
    if (set.kind != "vectors")
        return {};
    CommandLine command{"info", data.files.front()};
    if (!set.labels.empty())
        command.insert(command.end(), {"--labels", cache / set.id / set.labels});
    if (set.isSparse)
        command.insert(command.end(), {"--storage", "sparse"});
    return command;
}

} // namespace sparselens
