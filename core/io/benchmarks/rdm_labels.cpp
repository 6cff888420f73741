#include "core/io/benchmarks/rdm_labels.h"

#include "core/base/text.h"
#include "core/io/benchmarks/rdm_sources.h"
#include "core/io/members.h"
#include "core/io/tables/roles.h"
#include "core/io/vectors/word_list.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace sparselens {
namespace {

using NameTokens = std::vector<std::string>;

struct LabelList {
    std::string name;
    std::shared_ptr<const Lexicon> labels;
};
using LabelCandidates = std::vector<const LabelList*>;

bool isAsciiDigit(char c) {
    return c >= '0' && c <= '9';
}

/// Splits at punctuation, at camelCase boundaries and around numbers: "rdmAnn_07{2}" gives "rdm", "ann", "7", "#2".
NameTokens tokenizeName(std::string_view name) {
    NameTokens tokens;
    char previous = ' ';
    for (const char c : name) {
        constexpr std::string_view separators = " _-./@(){}";
        if (!separators.contains(c)) {
            const bool isCamelCase = previous >= 'a' && previous <= 'z' && c >= 'A' && c <= 'Z';
            if (separators.contains(previous) || isCamelCase || isAsciiDigit(previous) != isAsciiDigit(c))
                tokens.emplace_back(previous == '(' || previous == '{' ? "#" : "");
            if (tokens.back() == "0")
                tokens.back().clear();
            tokens.back() += c;
        }
        previous = c;
    }
    std::ranges::transform(tokens, tokens.begin(), toLowerCase);
    return tokens;
}

/// Joins a number to the token before it if both groups number that token, so that "s2" does not match "s1_run2".
void joinNumberedTokens(std::vector<NameTokens>& first, std::vector<NameTokens>& second) {
    const auto findNumbered = [](const std::vector<NameTokens>& names) {
        std::set<std::string> numbered;
        for (const NameTokens& tokens : names) {
            for (std::size_t i = 1; i < tokens.size(); ++i) {
                if (isAsciiDigit(tokens[i].front()) && !isAsciiDigit(tokens[i - 1].back()))
                    numbered.insert(tokens[i - 1]);
            }
        }
        return numbered;
    };
    const std::set<std::string> inFirst = findNumbered(first);
    const std::set<std::string> inSecond = findNumbered(second);
    for (std::vector<NameTokens>* names : {&first, &second}) {
        for (NameTokens& tokens : *names) {
            for (std::size_t i = 1; i < tokens.size(); ++i) {
                if (isAsciiDigit(tokens[i].front()) && inFirst.contains(tokens[i - 1]) &&
                    inSecond.contains(tokens[i - 1])) {
                    tokens[i - 1] += tokens[i];
                    tokens.erase(tokens.begin() + std::ptrdiff_t(i));
                }
            }
        }
    }
}

bool isSubsequence(const NameTokens& part, const NameTokens& whole) {
    auto next = part.begin();
    for (const std::string& token : whole)
        next += next != part.end() && *next == token ? 1 : 0;
    return next == part.end();
}

/// The enclosing struct element, cell array or group. The file's top level is "".
std::string getParentScope(const std::string& name) {
    const std::size_t end = name.find_last_of("/.{");
    return name.substr(0, end == std::string::npos ? 0 : end);
}

/// 0 for a name that most likely denotes words, up to 4 for one that gives no indication.
int rankLabelName(std::string_view name) {
    int rank = 4;
    for (const std::string& token : tokenizeName(name)) {
        rank = std::min(rank, token == "word" || token == "words"                 ? 0
                              : token == "name" || token == "names"               ? 3
                              : isWordHeading(token) || token.starts_with("cond") ? 1
                              : token.starts_with("stim")                         ? 2
                                                                                  : 4);
    }
    return rank;
}

/// Whether some label has different indices in the two lists.
bool haveDifferentOrder(const Lexicon& first, const Lexicon& second) {
    for (std::size_t i = 0; i < first.size(); ++i) {
        if (second.findExactly(first[i]).value_or(i) != i)
            return true;
    }
    return false;
}

bool isLabelArray(const ArrayInfo& array, std::size_t size) {
    return array.kind == ArrayInfo::Strings && countElements(array.shape) == size &&
           !array.name.contains("rdm_descriptors");
}

/// Splits a matrix of strings into a list for each RDM of a stack. ArrayFile flattens it, so both orientations are
/// tried, and one that gives an RDM the same label twice is rejected.
void appendLabelMatrix(const std::string& name, const std::vector<std::string>& strings, const RdmArray& stack,
                       std::vector<LabelList>& lists) {
    for (const bool isInterleaved : {false, true}) {
        std::vector<Lexicon> slices(stack.rdmCount);
        for (std::size_t i = 0; i < strings.size(); ++i)
            slices[isInterleaved ? i % stack.rdmCount : i / stack.itemCount].append(strings[i]);
        if (std::ranges::any_of(slices, &Lexicon::hasRepeats))
            continue;
        for (std::size_t k = 0; k < slices.size(); ++k) {
            lists.push_back({fmt::format("{} ({}) {}", name, k + 1, isInterleaved ? "interleaved" : "contiguous"),
                             std::make_shared<const Lexicon>(std::move(slices[k]))});
        }
    }
}

std::vector<LabelList> readLabelLists(ArrayFile& file, std::span<const RdmArray> arrays) {
    std::vector<LabelList> lists;
    for (const ArrayInfo& array : file.getArrays()) {
        const auto stack = std::ranges::find_if(
            arrays, [&](const RdmArray& rdms) { return isLabelArray(array, rdms.itemCount * rdms.rdmCount); });
        if (std::ranges::any_of(arrays, [&](const RdmArray& rdms) { return isLabelArray(array, rdms.itemCount); })) {
            if (Lexicon labels = getLexicon(file.readStrings(array.name)); !labels.hasRepeats())
                lists.push_back({array.name, std::make_shared<const Lexicon>(std::move(labels))});
        } else if (stack != arrays.end()) {
            appendLabelMatrix(array.name, file.readStrings(array.name), *stack, lists);
        }
    }
    return lists;
}

/// A struct element, cell array or group that contains RDMs at any depth, or the whole file.
class LabelScope {
public:
    std::vector<const RdmArray*> arrays;
    LabelCandidates lists;       ///< Those for which this is the innermost scope.
    bool hasNestedLists = false; ///< Whether a scope inside this one has lists.

    /// Call once, after the members above are complete. `prefixSize` is the length of the scope's name.
    void indexNames(std::size_t prefixSize) {
        for (const RdmArray* array : arrays) {
            const NameTokens tokens = tokenizeName(array->name.substr(prefixSize));
            for (std::size_t k = 0; k < (isStack() ? array->rdmCount : 1); ++k) {
                rdmTokens_.push_back(tokens);
                if (isStack())
                    rdmTokens_.back().push_back(fmt::format("#{}", k + 1));
            }
        }
        for (const LabelList* list : lists)
            listTokens_.push_back(tokenizeName(list->name.substr(prefixSize)));
        joinNumberedTokens(rdmTokens_, listTokens_);

        // An identifier is a token that some but not all RDMs have.
        std::map<std::string, std::size_t> rdmCounts;
        for (const NameTokens& tokens : rdmTokens_) {
            for (const std::string& token : std::set(tokens.begin(), tokens.end()))
                ++rdmCounts[token];
        }
        for (const NameTokens& tokens : listTokens_) {
            NameTokens& identifiers = listIdentifiers_.emplace_back();
            if (tokens.size() == 1 && isWordHeading(tokens.front()))
                continue;
            std::ranges::copy_if(tokens, std::back_inserter(identifiers), [&](const std::string& token) {
                return rdmCounts[token] > 0 && rdmCounts[token] < rdmTokens_.size();
            });
        }
    }

    /// The lists of the right size that match the most identifiers of RDM `rdmIndex` of `array`.
    [[nodiscard]] LabelCandidates findCandidates(const RdmArray& array, std::size_t rdmIndex) const {
        const NameTokens& tokens =
            rdmTokens_[isStack() ? rdmIndex : std::size_t(std::ranges::find(arrays, &array) - arrays.begin())];
        const bool hasPerRdmLists = hasNestedLists || !std::ranges::all_of(listIdentifiers_, &NameTokens::empty);
        const auto isForeign = [&](const std::string& token) { return !std::ranges::contains(tokens, token); };
        LabelCandidates candidates;
        std::size_t maxMatchCount = 0;
        for (std::size_t i = 0; i < lists.size(); ++i) {
            const NameTokens& identifiers = listIdentifiers_[i];
            if (lists[i]->labels->size() != array.itemCount || identifiers.size() < maxMatchCount ||
                !isSubsequence(identifiers, tokens))
                continue;
            // Beside "words_ann", "words" is shared, but "words_eve" belongs to a participant without an RDM.
            if (identifiers.empty() && hasPerRdmLists && std::ranges::count_if(listTokens_[i], isForeign) > 1)
                continue;
            if (identifiers.size() > maxMatchCount)
                candidates.clear();
            maxMatchCount = identifiers.size();
            candidates.push_back(lists[i]);
        }
        return candidates;
    }

private:
    /// The RDMs of a scope's only array are identified by their index in it.
    [[nodiscard]] bool isStack() const { return arrays.size() == 1 && arrays.front()->rdmCount > 1; }

    std::vector<NameTokens> rdmTokens_;
    std::vector<NameTokens> listTokens_;
    std::vector<NameTokens> listIdentifiers_;
};

using LabelScopes = std::map<std::string, LabelScope>;

LabelScopes buildLabelScopes(std::span<const RdmArray> arrays, const std::vector<LabelList>& lists) {
    LabelScopes scopes;
    for (const RdmArray& array : arrays) {
        std::string name = array.name;
        do {
            name = getParentScope(name);
            scopes[name].arrays.push_back(&array);
        } while (!name.empty());
        // An HDF5 dataset is the scope of its attributes.
        if (std::ranges::any_of(lists, [&](const LabelList& list) { return list.name.starts_with(array.name + "/@"); }))
            scopes[array.name].arrays.push_back(&array);
    }
    for (const LabelList& list : lists) {
        std::string name = getParentScope(list.name);
        while (!scopes.contains(name))
            name = getParentScope(name);
        scopes[name].lists.push_back(&list);
        while (!name.empty()) {
            name = getParentScope(name);
            scopes[name].hasNestedLists = true;
        }
    }
    for (auto& [name, scope] : scopes)
        scope.indexNames(name.size());
    return scopes;
}

LabelCandidates findInnermostCandidates(const LabelScopes& scopes, const RdmArray& array, std::size_t rdmIndex) {
    for (std::string name = array.name;; name = getParentScope(name)) {
        const auto scope = scopes.find(name);
        if (scope != scopes.end() && std::ranges::contains(scope->second.arrays, &array)) {
            if (LabelCandidates candidates = scope->second.findCandidates(array, rdmIndex); !candidates.empty())
                return candidates;
        }
        if (name.empty())
            return {};
    }
}

/// The candidate whose name ranks first, as "word" does before "filename". Null if there is none, if a different list
/// has the same rank, or if another candidate has its labels in a different order.
const LabelList* selectLabelList(const LabelCandidates& candidates) {
    if (candidates.empty())
        return nullptr;
    const auto getRank = [](const LabelList* list) {
        return std::pair(!list->name.contains("pattern_descriptors"), rankLabelName(list->name));
    };
    const LabelList* best = std::ranges::min(candidates, {}, getRank);
    const bool isAmbiguous = std::ranges::any_of(candidates, [&](const LabelList* other) {
        return getRank(other) == getRank(best) ? *other->labels != *best->labels
                                               : haveDifferentOrder(*best->labels, *other->labels);
    });
    return isAmbiguous ? nullptr : best;
}

std::string formatListNames(const LabelCandidates& lists) {
    constexpr std::size_t maxNameCount = 6;
    std::vector<std::string> names;
    for (const LabelList* list : std::span(lists).first(std::min(lists.size(), maxNameCount)))
        names.push_back(quote(list->name));
    return fmt::format("{}{}", fmt::join(names, ", "), lists.size() > maxNameCount ? ", ..." : "");
}

} // namespace

std::vector<std::shared_ptr<const Lexicon>> pairRdmLabels(ArrayFile& file, std::span<const RdmArray> arrays,
                                                          const std::shared_ptr<const Lexicon>& specifiedLabels) {
    const std::vector<LabelList> lists = readLabelLists(file, arrays);
    const LabelScopes scopes = buildLabelScopes(arrays, lists);
    const auto isDisjoint = [&](const LabelList* list) {
        return specifiedLabels && list->labels->getRows(*specifiedLabels).rows.empty();
    };
    constexpr std::string_view advice =
        "Store each RDM with its labels in one struct or group, name them alike (rdm_ann, words_ann), or read one "
        "array with --data-member and --rdm-labels";

    std::vector<std::shared_ptr<const Lexicon>> labels;
    for (const RdmArray& array : arrays) {
        for (std::size_t k = 0; array.isSelected && k < array.rdmCount; ++k) {
            const std::string location =
                array.name.empty() ? file.getName() : file.getName() + ", " + quote(array.name);
            LabelCandidates candidates = findInnermostCandidates(scopes, array, k);
            // A list that has no word in common with `specifiedLabels` names pictures or trials.
            std::erase_if(candidates, isDisjoint);
            if (const LabelList* list = selectLabelList(candidates)) {
                labels.push_back(list->labels);
            } else if (!specifiedLabels && !candidates.empty()) {
                throw Error(location, fmt::format("the labels are ambiguous: the lists {} differ, and each matches "
                                                  "this RDM. {}",
                                                  formatListNames(candidates), advice));
            } else if (!specifiedLabels && !lists.empty()) {
                throw Error(location, fmt::format("no list of {} distinct labels is paired with this RDM. {}",
                                                  array.itemCount, advice));
            } else {
                labels.push_back(resolveSpecifiedLabels(location, array.itemCount, specifiedLabels));
            }
        }
    }
    if (labels.size() > 1 && std::ranges::contains(labels, specifiedLabels)) {
        for (auto first = lists.begin(); first != lists.end(); ++first) {
            const auto second = std::find_if(first + 1, lists.end(), [&](const LabelList& other) {
                return haveDifferentOrder(*first->labels, *other.labels);
            });
            if (second != lists.end()) {
                throw Error(file.getName(), fmt::format("the labels are ambiguous: the lists {} and {} have different "
                                                        "orders, so --rdm-labels cannot apply to every RDM. {}",
                                                        quote(first->name), quote(second->name), advice));
            }
        }
    }
    return labels;
}

bool haveCommonLabel(ArrayFile& file, std::size_t firstSize, std::size_t secondSize) {
    const auto readLabels = [&](std::size_t size) {
        std::set<std::string> labels;
        for (const ArrayInfo& array : file.getArrays()) {
            if (isLabelArray(array, size))
                labels.insert_range(file.readStrings(array.name));
        }
        return labels;
    };
    const std::set<std::string> first = readLabels(firstSize);
    return std::ranges::any_of(readLabels(secondSize), [&](const std::string& label) { return first.contains(label); });
}

} // namespace sparselens
