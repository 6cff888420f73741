#include "core/steps/common/input_identity.h"

#include "core/base/text.h"
#include "core/figure/figure.h"

#include <fmt/format.h>
#include <ranges>
#include <set>

namespace sparselens {
namespace {

/// A refit's models are not its inputs.
bool listsInputs(const Json& report) {
    return report.contains("models") && !report.contains("refit");
}

} // namespace

void applyInputIdentities(Result& result, std::span<const InputIdentity> inputs) {
    Json& report = result.report;
    if (!listsInputs(report) || report["models"].size() > inputs.size())
        return;
    std::set<std::size_t> usedColors;
    for (std::size_t model = 0; model < report["models"].size(); ++model) {
        report["models"][model] = sanitizeUtf8(inputs[model].name);
        // Two models of one figure need different colours, so the later one is reassigned.
        std::size_t color = inputs[model].color.value_or(model) % seriesColorCount;
        for (std::size_t attempt = 0; attempt < seriesColorCount && usedColors.contains(color); ++attempt)
            color = (color + 1) % seriesColorCount;
        report["colors"][model] = usedColors.insert(color).second ? color : model;
    }
    if (report.contains("reference"))
        report["reference"] = sanitizeUtf8(inputs.back().name);
    for (const auto& [index, input] : std::views::enumerate(inputs)) {
        const auto stored = result.arrays.find(fmt::format("{}/labels", index));
        if (stored == result.arrays.end())
            continue;
        const auto& topWords = std::get<Lexicon>(stored->second);
        Lexicon names;
        for (std::size_t dimension = 0; dimension < topWords.size(); ++dimension)
            names.append(input.labels.contains(dimension) ? input.labels.at(dimension) : topWords[dimension]);
        stored->second = std::move(names);
    }
}

std::size_t countReportedModels(const Json& report) {
    return listsInputs(report) ? report["models"].size() : 0;
}

bool hasSeveralModels(const Json& report) {
    return report.contains("models") && report["models"].size() > 1;
}

} // namespace sparselens
