#include "core/io/benchmarks/norms_arrays.h"

#include "core/io/members.h"
#include "core/io/tables/columns.h"
#include "core/io/tables/roles.h"
#include "core/io/vectors/word_list.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace sparselens {
namespace {

enum class NormsAxis { Unknown, Concepts, Properties };

NormsAxis classifyNormsList(const std::string& name) {
    const std::string key = normalizeHeading(name.substr(name.find_last_of("/.@") + 1));
    const auto containsAny = [&](std::initializer_list<std::string_view> stems) {
        return std::ranges::any_of(stems, [&](std::string_view stem) { return key.contains(stem); });
    };
    if (containsAny({"feature", "propert", "attribute", "question"}))
        return NormsAxis::Properties;
    return isWordHeading(key) || containsAny({"concept", "word", "stimul", "noun", "object"}) ? NormsAxis::Concepts
                                                                                              : NormsAxis::Unknown;
}

/// The lists of `size` strings that are named like `axis` or, failing that, like neither axis.
std::vector<std::string> findNormsLists(const ArrayFile& file, std::size_t size, NormsAxis axis) {
    std::vector<std::string> names;
    for (const NormsAxis expected : {axis, NormsAxis::Unknown}) {
        for (const ArrayInfo& array : file.getArrays()) {
            if (array.kind == ArrayInfo::Strings && countElements(array.shape) == size &&
                classifyNormsList(array.name) == expected)
                names.push_back(array.name);
        }
        if (!names.empty())
            break;
    }
    return names;
}

const ArrayInfo& selectNormsMatrix(const ArrayFile& file, const std::string& member) {
    std::vector<Member> matrices;
    for (const ArrayInfo& array : file.getArrays()) {
        if (array.kind == ArrayInfo::Numbers && array.shape.size() == 2 && std::ranges::min(array.shape) > 1)
            matrices.push_back(array.getMember());
    }
    if (matrices.empty())
        throw Error(file.getName(), "it holds no dense matrix of at least 2 concepts x 2 properties");
    return *file.find(matrices[chooseMember(file.getName(), matrices, member)].name);
}

} // namespace

Table readNormsArrays(ArrayFile& file, const std::string& member, const TaskContext& task) {
    const ArrayInfo& matrix = selectNormsMatrix(file, member);
    const auto hasLists = [&](std::size_t conceptAxis) {
        return !findNormsLists(file, matrix.shape[conceptAxis], NormsAxis::Concepts).empty() &&
               !findNormsLists(file, matrix.shape[1 - conceptAxis], NormsAxis::Properties).empty();
    };
    const bool isTransposed = !hasLists(0) && hasLists(1);
    const auto readNames = [&](std::size_t size, NormsAxis axis) {
        const std::string_view noun = axis == NormsAxis::Concepts ? "concepts" : "properties";
        const std::vector<std::string> lists = findNormsLists(file, size, axis);
        if (lists.empty())
            throw Error(file.getName(), fmt::format("it has no list of {} strings that names the {}", size, noun));
        if (lists.size() > 1) {
            throw Error(file.getName(),
                        fmt::format("the names of the {0} are ambiguous: the lists {1} have {2} strings "
                                    "each; name exactly one of them \"{0}\"",
                                    noun, fmt::join(lists, ", "), size));
        }
        return std::pair(lists.front(), file.readStrings(lists.front()));
    };
    const auto [conceptList, concepts] = readNames(matrix.shape[isTransposed ? 1 : 0], NormsAxis::Concepts);
    const auto [propertyList, properties] = readNames(matrix.shape[isTransposed ? 0 : 1], NormsAxis::Properties);
    if (conceptList == propertyList)
        throw Error(file.getName(), quote(conceptList) + " cannot name both the concepts and the properties");

    Table table{.name = file.getName(), .rows = {{1, {"concept"}}}};
    table.rows.front().cells.append_range(properties);
    const std::vector<double> values = file.readNumbers(matrix.name).values;
    for (std::size_t i = 0; i < concepts.size(); ++i) {
        task.throwIfCancelled();
        TableRow& row = table.rows.emplace_back(i + 2, std::vector{concepts[i]});
        for (std::size_t j = 0; j < properties.size(); ++j)
            row.cells.push_back(
                fmt::to_string(values[isTransposed ? j * concepts.size() + i : i * properties.size() + j]));
    }
    return table;
}

} // namespace sparselens
