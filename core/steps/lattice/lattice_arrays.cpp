#include "core/steps/lattice/lattice_arrays.h"

#include "core/io/vectors/word_list.h"

namespace sparselens {
namespace {

void storeLists(Result& result, const std::string& name, IndexLists lists) {
    result.arrays[name + "/offsets"] = std::move(lists.offsets);
    result.arrays[name + "/entries"] = std::move(lists.entries);
}

IndexLists getStoredLists(const Result& result, const std::string& name) {
    return {getStoredArray<std::vector<std::uint64_t>>(result, name + "/offsets"),
            getStoredArray<IndexSet>(result, name + "/entries")};
}

} // namespace

ContextReport storeContext(Result& result, FormalContext context) {
    const ContextReport report{context.objects.size(), context.attributes.size(), context.rows.entries.size()};
    result.arrays["objects"] = std::move(context.objects);
    result.arrays["attributes"] = std::move(context.attributes);
    storeLists(result, "crosses", std::move(context.rows));
    return report;
}

bool containsContext(const Result& result) {
    return result.arrays.contains("crosses/entries");
}

FormalContext readStoredContext(const Result& result) {
    return {getStoredArray<Lexicon>(result, "objects"), getStoredArray<Lexicon>(result, "attributes"),
            getStoredLists(result, "crosses")};
}

LatticeReport storeAnalysis(Result& result, LatticeAnalysis analysis) {
    LatticeReport report{storeContext(result, std::move(analysis.input.context)), analysis.minSupport,
                         analysis.input.topK, analysis.lattice.size(), analysis.lattice.getEdgeCount()};
    if (analysis.input.isOfModel)
        result.arrays["captions"] = getLexicon(analysis.input.captions);
    storeLists(result, "intents", std::move(analysis.lattice.intents));
    storeLists(result, "lower", std::move(analysis.lattice.lower));
    result.arrays["supports"] = std::move(analysis.lattice.supports);
    if (analysis.isAocPoset)
        report.aocPoset = true;
    if (!analysis.stability.empty()) {
        result.arrays["stability"] = std::move(analysis.stability);
        report.stabilityExact = analysis.isStabilityExact;
    }
    if (analysis.implications) {
        IndexLists sides;
        std::vector<std::uint32_t> supports;
        for (const Implication& rule : *analysis.implications) {
            sides.append(rule.premise);
            sides.append(rule.conclusion);
            supports.push_back(std::uint32_t(rule.support));
        }
        report.implications = supports.size();
        storeLists(result, "implications", std::move(sides));
        result.arrays["implications/supports"] = std::move(supports);
    }
    return report;
}

LatticeAnalysis getLatticeAnalysis(const Result& result) {
    if (!containsContext(result) || !result.arrays.contains("intents/entries"))
        throw Error("the result contains no lattice");
    const LatticeReport report = result.report;
    LatticeAnalysis analysis{makeCaptionedContext({}, &result),
                             {getStoredLists(result, "intents"), getStoredArray<IndexSet>(result, "supports"),
                              getStoredLists(result, "lower")},
                             report.minSupport,
                             report.aocPoset.value_or(false)};
    analysis.input.isOfModel = result.arrays.contains("captions");
    for (std::size_t i = 0; analysis.input.isOfModel && i < analysis.input.captions.size(); ++i)
        analysis.input.captions[i] = getStoredArray<Lexicon>(result, "captions")[i];
    analysis.input.topK = report.topK;
    if (report.stabilityExact) {
        analysis.stability = getStoredArray<std::vector<double>>(result, "stability");
        analysis.isStabilityExact = *report.stabilityExact;
    }
    if (report.implications) {
        const IndexLists sides = getStoredLists(result, "implications");
        auto& rules = analysis.implications.emplace();
        for (const std::uint32_t support : getStoredArray<IndexSet>(result, "implications/supports")) {
            const IndexSpan premise = sides[2 * rules.size()];
            const IndexSpan conclusion = sides[2 * rules.size() + 1];
            rules.push_back({{premise.begin(), premise.end()}, {conclusion.begin(), conclusion.end()}, support});
        }
    }
    return analysis;
}

} // namespace sparselens
