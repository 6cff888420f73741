#include "core/steps/common/vector_results.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sparselens {

Result makeVectorsResult(EmbeddingPtr vectors) {
    Json report{{"words", vectors->getRowCount()}, {"dimensions", vectors->getDimensionCount()}};
    Result result{std::move(vectors), nullptr, std::move(report), {}};
    reportMetadataColumns(result);
    return result;
}

void reportMetadataColumns(Result& result) {
    result.report.erase("metadata_columns");
    result.report.erase("metadata_types");
    for (const MetadataColumn& column : result.vectors->getRowInfo()->columns) {
        result.report["metadata_columns"].push_back(sanitizeUtf8(column.getName()));
        result.report["metadata_types"].push_back(columnTypeNames[std::size_t(column.getType())]);
    }
}

Result makeVectorsResult(Embedding vectors) {
    return makeVectorsResult(std::make_shared<const Embedding>(std::move(vectors)));
}

Json selectVectorsDetails(Json report) {
    for (const char* key : {"words", "dimensions", "files", "warnings", "scores"}) {
        if (report.contains(key))
            report.erase(key);
    }
    return report;
}

std::optional<double> findSparsity(const Json& report) {
    const auto found = report.find("sparsity");
    return found != report.end() && found->is_number() ? std::optional(found->get<double>()) : std::nullopt;
}

std::vector<SourceSpace> getSpaces(std::span<const Input> inputs, std::size_t minCount) {
    if (inputs.size() < minCount)
        throw Error(
            fmt::format("the step requires at least {}, got {}", formatCount(minCount, "input"), inputs.size()));
    std::vector<SourceSpace> spaces;
    for (const Input& input : inputs)
        spaces.push_back({getVectors(input), sanitizeUtf8(input.name)});
    return spaces;
}

void reportLosses(Result& result, std::span<const SourceSpace> spaces, const SharedWords& shared) {
    for (std::size_t s = 0; s < spaces.size(); ++s) {
        Json examples = Json::array();
        for (std::size_t i = 0; i < std::min<std::size_t>(shared.lost[s].size(), 20); ++i)
            examples.push_back(sanitizeUtf8(shared.lost[s][i]));
        result.report["inputs"].push_back({{"name", spaces[s].name},
                                           {"words", spaces[s].vectors->getRowCount()},
                                           {"lost", shared.lost[s].size()},
                                           {"lost_examples", examples}});
        if (spaces[s].vectors->words().hasRepeats() && !shared.words.hasRepeats())
            result.warnings.push_back(
                {spaces[s].name, "of a word's several rows only the first is used; pool them first"});
    }
}

std::string formatLosses(const Json& report) {
    std::string text;
    for (const Json& input : report.at("inputs")) {
        auto examples = input["lost_examples"].get<std::vector<std::string>>();
        examples.resize(std::min<std::size_t>(examples.size(), 6));
        text += fmt::format("{} loses {} of {} words{}{}\n", input["name"].get<std::string>(),
                            fmt::group_digits(input["lost"].get<std::size_t>()),
                            fmt::group_digits(input["words"].get<std::size_t>()),
                            examples.empty() ? "" : ", such as: ", fmt::join(examples, " "));
    }
    return text;
}

} // namespace sparselens
