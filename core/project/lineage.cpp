#include "core/project/lineage.h"

#include "core/base/shell.h"
#include "core/project/file_reference.h"
#include "core/schema/command_line.h"
#include "core/steps/registry.h"

#include <fmt/format.h>

#include <ranges>
#include <set>

namespace sparselens {
namespace {

/// Writes each step of a lineage once, inputs first.
class RepeatScript {
public:
    explicit RepeatScript(const Catalogue& catalogue) : catalogue_(catalogue) {}

    void write(const Item& item) {
        const std::vector<std::string> arguments = makeArguments(item, getOutput(item));
        text += text.empty() ? "sparselens" : "\nsparselens";
        for (const std::string& argument : arguments)
            text += ' ' + quoteShellArgument(argument);
    }

    std::string text;

private:
    static std::string getOutput(const Item& item) {
        const bool isVectors = item.hasVectors() && !item.isModel();
        if (isVectors)
            return fmt::format("vectors-{}.{}", item.id, item.isSparse() ? "npz" : "npy");
        return fmt::format("{}-{}", item.isModel() ? "model" : "result", item.id);
    }

    std::vector<std::string> makeArguments(const Item& item, const std::string& output) {
        std::vector<std::string> inputs;
        inputs.reserve(item.inputs.size());
        for (const ItemId input : item.inputs)
            inputs.push_back(getPath(catalogue_.at(input)));
        return buildCommandLine(getStepKind(item.step.kind), item.step.settings, inputs, output);
    }

    std::string getPath(const Item& item) {
        // A file that is read without options needs no command of its own.
        if (item.inputs.empty() && item.files.size() == 1 && makeArguments(item, getOutput(item)).size() <= 3)
            return item.files.front().path.string();
        if (written_.insert(item.id).second)
            write(item);
        return getOutput(item);
    }

    const Catalogue& catalogue_;
    std::set<ItemId> written_;
};

} // namespace

std::vector<ItemId> findViewSources(const Catalogue& catalogue, const Item& model) {
    std::vector<ItemId> candidates = model.inputs;
    for (const auto& entry : catalogue)
        candidates.push_back(entry.first);

    std::vector<ItemId> sources;
    for (const ModelView& view : model.metadata.value().views) {
        const auto found = std::ranges::find_if(candidates, [&](ItemId id) {
            const Item& item = catalogue.at(id);
            return item.hasVectors() && item.metadata->contentHash == view.inputHash;
        });
        sources.push_back(found == candidates.end() ? 0 : *found);
    }
    return sources;
}

std::vector<ItemId> findDenseSources(const Catalogue& catalogue, const Item& item) {
    std::vector<ItemId> generation =
        item.inputs.empty() && item.isModel() ? findViewSources(catalogue, item) : item.inputs;
    std::set<ItemId> seen{0};
    std::vector<ItemId> dense;
    while (dense.empty() && !generation.empty()) {
        for (const ItemId id : std::exchange(generation, {})) {
            if (!seen.insert(id).second)
                continue;
            const Item& source = catalogue.at(id);
            if (source.hasVectors() && !source.isSparse())
                dense.push_back(id);
            generation.insert(generation.end(), source.inputs.begin(), source.inputs.end());
        }
    }
    return dense;
}

Json getCurrentSettings(const Item& item) {
    return withFiles(item.step, item.files).settings;
}

std::vector<InputIdentity> listInputIdentities(const Catalogue& catalogue, const Item& item) {
    // Colours are assigned in the order of first use in a report, so that later items change none. The first dense
    // and the first sparse input get the colours that the Dimensions tab has.
    std::map<ItemId, std::size_t> colors;
    std::set<std::size_t> usedColors;
    std::size_t nextColor = std::max(denseColour, sparseColour) + 1;
    for (const Item& reporter : catalogue | std::views::values) {
        if (!reporter.metadata || countReportedModels(reporter.metadata->report) == 0)
            continue;
        for (const ItemId id : reporter.inputs) {
            const std::size_t preferred = catalogue.at(id).isSparse() ? sparseColour : denseColour;
            if (!colors.contains(id))
                colors[id] = usedColors.insert(preferred).second ? preferred : nextColor++;
        }
    }
    std::vector<InputIdentity> identities;
    for (const ItemId id : item.inputs)
        identities.push_back({catalogue.at(id).name, catalogue.at(id).labels,
                              colors.contains(id) ? std::optional(colors[id]) : std::nullopt});
    return identities;
}

std::string makeUniqueName(const Catalogue& catalogue, const std::string& name) {
    std::string candidate = name;
    for (int copy = 2;
         std::ranges::any_of(catalogue, [&](const auto& entry) { return entry.second.name == candidate; }); ++copy)
        candidate = fmt::format("{} ({})", name, copy);
    return candidate;
}

std::string formatRepeatCommands(const Catalogue& catalogue, ItemId id) {
    RepeatScript script(catalogue);
    script.write(catalogue.at(id));
    return script.text;
}

} // namespace sparselens
