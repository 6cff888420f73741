#include "core/base/text.h"
#include "core/fca/code_context.h"
#include "core/inspect/dimensions.h"
#include "core/io/members.h"
#include "core/io/tables/number.h"
#include "core/io/vectors/word_list.h"
#include "core/steps/lattice/lattice_arrays.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

CaptionedContext makeCaptionedContext(FormalContext context) {
    CaptionedContext result{std::move(context)};
    for (std::size_t attribute = 0; attribute < result.context.attributes.size(); ++attribute)
        result.captions.push_back(sanitizeUtf8(result.context.attributes[attribute]));
    return result;
}

CodeScaling chooseScaling(const LatticeSettings& settings, const Embedding& codes, std::vector<Warning>& warnings) {
    CodeScaling scaling{.threshold = settings.threshold, .topK = settings.topK};
    if (!settings.words.empty()) {
        const auto [rows, missing] = codes.words().getRows(getLexicon(settings.words));
        if (rows.empty())
            throw Error("the model has none of these words: " + missing.formatSample());
        if (missing.size() > 0)
            warnings.push_back(
                {"", "the model lacks " + formatCount(missing.size(), "word") + ": " + missing.formatSample()});
        scaling.rows.emplace(rows.begin(), rows.end());
    }
    for (const std::size_t dimension : settings.dimensions) {
        if (dimension >= codes.getDimensionCount())
            throw Error(fmt::format("there is no dimension {}; they run from 0 to {}", dimension,
                                    codes.getDimensionCount() - 1));
        scaling.dimensions = computeUnion(scaling.dimensions.value_or(IndexSet()), IndexSet{std::uint32_t(dimension)});
    }
    return scaling;
}

CaptionedContext makeContextFromModel(const LatticeSettings& settings, const Embedding& codes,
                                      const TaskContext& task) {
    CaptionedContext result{.context = {}, .isOfModel = true};
    CodeScaling scaling = chooseScaling(settings, codes, result.warnings);
    if (!scaling.topK && settings.aboutConcepts)
        scaling.topK = chooseTopKForLatticeSize(codes, scaling, *settings.aboutConcepts, task);
    result.topK = scaling.topK;
    result.context = makeContextFromCodes(codes, scaling, task);
    constexpr std::size_t captionWords = 3;
    const std::vector<Ranking> top = topWords(codes, captionWords);
    for (std::size_t attribute = 0; attribute < result.context.attributes.size(); ++attribute) {
        const Ranking& words = top[result.getDimension(attribute)];
        result.captions.push_back(words.empty() ? "(unused)" : listWords(codes.words(), words, captionWords));
    }
    return result;
}

IndexSet findIndicesNotNamed(const Lexicon& names, const std::vector<std::string>& hidden) {
    const Lexicon hiddenNames = getLexicon(hidden);
    IndexSet kept = makeIndexRange(names.size());
    std::erase_if(kept, [&](std::uint32_t index) { return hiddenNames.findExactly(names[index]).has_value(); });
    return kept;
}

} // namespace

std::size_t CaptionedContext::getDimension(std::size_t attribute) const {
    return parseCount(context.attributes[attribute]).value();
}

void CaptionedContext::applyLabels(const std::map<std::size_t, std::string>& labels) {
    for (std::size_t attribute = 0; isOfModel && attribute < captions.size(); ++attribute) {
        if (const auto label = labels.find(getDimension(attribute)); label != labels.end())
            captions[attribute] = label->second;
    }
}

CaptionedContext CaptionedContext::getVisiblePart(const LatticeSettings& settings) const {
    if (settings.hiddenObjects.empty() && settings.hiddenAttributes.empty())
        return *this;
    const IndexSet attributes = findIndicesNotNamed(context.attributes, settings.hiddenAttributes);
    CaptionedContext part{context.select(findIndicesNotNamed(context.objects, settings.hiddenObjects), attributes),
                          {},
                          isOfModel,
                          topK,
                          warnings};
    for (const std::uint32_t attribute : attributes)
        part.captions.push_back(captions[attribute]);
    return part;
}

FormalContext CaptionedContext::makeStandaloneContext() const {
    FormalContext named = context;
    if (isOfModel) {
        named.attributes = {};
        for (std::size_t attribute = 0; attribute < captions.size(); ++attribute)
            named.attributes.append(fmt::format("{}: {}", context.attributes[attribute], captions[attribute]));
    }
    return named;
}

CaptionedContext makeCaptionedContext(const LatticeSettings& settings, const Result* source, const TaskContext& task) {
    if (!settings.table.empty())
        return makeCaptionedContext(parseBurmeister("the cross table", settings.table, task));
    if (source && source->vectors)
        return makeContextFromModel(settings, *source->vectors, task);
    if (!source || !containsContext(*source))
        throw Error("a lattice requires a context or a model as its input");
    return makeCaptionedContext(readStoredContext(*source));
}

} // namespace sparselens
