#include "core/base/text.h"
#include "core/io/benchmarks/rdm_labels.h"
#include "core/io/benchmarks/rdm_sources.h"
#include "core/io/tables/roles.h"
#include "core/io/vectors/word_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace sparselens {
namespace {

/// The RDM layouts of an array, from the least to the most ambiguous.
struct RdmStorage {
    enum Form { Square, Condensed, Patterns } form;
    std::size_t items;
    std::size_t count = 1;
    bool stackedLast = false; ///< items x items x count as in MATLAB, or patterns with one column per word.
};

/// Smaller arrays are settings, such as a colour.
constexpr std::size_t minItems = 3;

bool isDistanceArray(const ArrayInfo& array) {
    // rsatoolbox's and Meadows' names. Meadows appends the participant if a file has several.
    const std::string leaf = array.name.substr(array.name.find_last_of("/.") + 1);
    return leaf == "dissimilarities" || leaf == "rdmutv" || leaf.starts_with("rdmutv_");
}

std::optional<RdmStorage> computeLayout(const ArrayInfo& array, std::size_t labels, RdmKind kind) {
    Shape shape = array.shape;
    std::erase(shape, 1);
    if (array.kind != ArrayInfo::Numbers || shape.empty() || shape.size() > 3)
        return std::nullopt;
    if (shape.size() == 3) {
        if (shape[1] == shape[2] && (shape[0] != shape[1] || labels == 0 || labels == shape[1]))
            return RdmStorage{RdmStorage::Square, shape[1], shape[0]};
        return shape[0] == shape[1] ? std::optional(RdmStorage{RdmStorage::Square, shape[0], shape[2], true})
                                    : std::nullopt;
    }
    const std::optional<std::size_t> condensed = inferItemCount(shape.back());
    const bool isMatrix = shape.size() == 2;
    if (kind != RdmKind::Patterns) {
        if (isMatrix && shape[0] == shape[1] && !isDistanceArray(array))
            return RdmStorage{RdmStorage::Square, shape[0]};
        if (condensed && (!isMatrix || isDistanceArray(array) || condensed == labels))
            return RdmStorage{RdmStorage::Condensed, *condensed, isMatrix ? shape[0] : 1};
    }
    if (!isMatrix || (kind != RdmKind::Patterns && kind != RdmKind::Detect))
        return std::nullopt;
    const bool byColumn = shape[1] == labels && shape[0] != labels;
    return RdmStorage{RdmStorage::Patterns, shape[byColumn ? 1 : 0], 1, byColumn};
}

/// The names of a stack's RDMs: a list of `count` distinct strings in the `rdm_descriptors` beside `stack`.
std::optional<std::vector<std::string>> readRdmNames(ArrayFile& file, const ArrayInfo& stack, std::size_t count) {
    const std::string prefix = stack.name.substr(0, stack.name.find_last_of("/.") + 1) + "rdm_descriptors";
    // Of several descriptors, one like "name" comes first.
    for (const bool requiresHeading : {true, false}) {
        for (const ArrayInfo& array : file.getArrays()) {
            if (array.kind != ArrayInfo::Strings || !array.name.starts_with(prefix) ||
                countElements(array.shape) != count ||
                (requiresHeading && !isWordHeading(array.name.substr(array.name.find_last_of("/.@") + 1))))
                continue;
            if (std::vector<std::string> names = file.readStrings(array.name); !getLexicon(names).hasRepeats())
                return names;
        }
    }
    return std::nullopt;
}

/// "subjects(2).RDM" gives "subjects().RDM".
std::string removeDigits(std::string name) {
    std::erase_if(name, [](char c) { return c >= '0' && c <= '9'; });
    return name;
}

/// A struct's RDM is named by the struct's `name`, as in the MATLAB RSA toolbox.
std::string getName(ArrayFile& file, const ArrayInfo& array) {
    const ArrayInfo* sibling = file.find(array.name.substr(0, array.name.rfind('.') + 1) + "name");
    const bool isNamed = sibling && sibling->kind == ArrayInfo::Strings && countElements(sibling->shape) == 1;
    return isNamed ? file.readStrings(sibling->name).front() : array.name;
}

std::vector<double> getSlice(const std::vector<double>& values, const RdmStorage& layout, std::size_t k) {
    const std::size_t size = values.size() / layout.count;
    std::vector<double> slice(size);
    const std::size_t voxels = size / layout.items;
    for (std::size_t i = 0; i < size; ++i) {
        slice[i] = !layout.stackedLast                   ? values[k * size + i]
                   : layout.form == RdmStorage::Patterns ? values[i % voxels * layout.items + i / voxels]
                                                         : values[i * layout.count + k];
    }
    return slice;
}

} // namespace

std::vector<RdmValues> readArrayRdms(ArrayFile& file, const std::string& member,
                                     const std::shared_ptr<const Lexicon>& labels, RdmKind kind) {
    std::vector<Member> members;
    std::vector<std::pair<const ArrayInfo*, RdmStorage>> found;
    for (const ArrayInfo& array : file.getArrays()) {
        members.push_back(array.getMember());
        const auto layout = computeLayout(array, labels ? labels->size() : 0, kind);
        if (layout && layout->items >= minItems)
            found.emplace_back(&array, *layout);
    }
    const auto isSelected = [&](const auto& entry) { return member.empty() || member == entry.first->name; };
    if (std::ranges::none_of(found, isSelected)) {
        if (!member.empty())
            chooseMember(file.getName(), members, member);
        throw Error(file.getName(), "it holds no square or condensed matrix, and no response patterns");
    }
    // Other arrays describe the RDMs. An array of the RDMs' form is one of them if it has their size or, as when a
    // participant has fewer words, their name or some of their labels.
    const auto getFormRank = [](const auto& entry) {
        return std::pair(!isDistanceArray(*entry.first), entry.second.form);
    };
    const auto best = std::ranges::min(found, {}, [&](const auto& entry) {
        return std::tuple(!isSelected(entry), getFormRank(entry), SIZE_MAX - entry.second.items);
    });
    std::erase_if(found, [&](const auto& entry) {
        return getFormRank(entry) != getFormRank(best) ||
               (entry.second.items != best.second.items &&
                removeDigits(entry.first->name) != removeDigits(best.first->name) &&
                !haveCommonLabel(file, entry.second.items, best.second.items));
    });

    std::vector<RdmArray> arrays;
    arrays.reserve(found.size());
    for (const auto& entry : found)
        arrays.push_back({entry.first->name, entry.second.items, entry.second.count, isSelected(entry)});
    const auto items = pairRdmLabels(file, arrays, labels);
    std::erase_if(found, std::not_fn(isSelected));

    std::vector<RdmValues> rdms;
    for (const auto& [array, layout] : found) {
        const RdmKind stated = layout.form == RdmStorage::Patterns                  ? RdmKind::Patterns
                               : kind == RdmKind::Detect && isDistanceArray(*array) ? RdmKind::Distance
                                                                                    : kind;
        const std::vector<double> values = file.readNumbers(array->name).values;
        const auto names = layout.count > 1 ? readRdmNames(file, *array, layout.count) : std::nullopt;
        for (std::size_t k = 0; k < layout.count; ++k) {
            std::string name = found.size() > 1 ? getName(file, *array) : "";
            if (layout.count > 1)
                name += (name.empty() ? "" : " ") + (names ? (*names)[k] : std::to_string(k + 1));
            rdms.push_back({name.empty() ? file.getName() : fmt::format("{} ({})", file.getName(), sanitizeUtf8(name)),
                            name, items[rdms.size()], getSlice(values, layout, k), stated});
        }
    }
    return rdms;
}

} // namespace sparselens
