#include "core/io/contexts/parsers.h"
#include "core/io/members.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sparselens {

std::optional<FormalContext> parseJsonContext(const std::string& file, std::string_view text) try {
    const auto document = nlohmann::json::parse(text, nullptr, false);
    if (!document.is_object() || !document.contains("objects") || !document.contains("attributes"))
        return std::nullopt;
    FormalContext context;
    for (const auto& [key, names] : {std::pair{"objects", &context.objects}, {"attributes", &context.attributes}}) {
        for (const nlohmann::json& name : document[key])
            names->append(name.get<std::string>());
    }
    if (document.at("rows").size() != context.objects.size())
        throw Error(
            file, fmt::format("the JSON has {} objects, but {} rows", context.objects.size(), document["rows"].size()));
    for (const nlohmann::json& row : document["rows"]) {
        for (const nlohmann::json& cell : row) {
            const std::size_t attribute =
                cell.is_number_unsigned() ? cell.get<std::size_t>()
                                          : context.attributes.findExactly(cell.get<std::string>()).value_or(SIZE_MAX);
            const bool isRepeated =
                std::find(context.rows.entries.begin() + std::ptrdiff_t(context.rows.offsets.back()),
                          context.rows.entries.end(), attribute) != context.rows.entries.end();
            if (attribute >= context.attributes.size() || isRepeated)
                throw Error(file, "object " + quote(context.objects[context.rows.size()]),
                            "its JSON row must list distinct attributes, by index from 0 or by name, but has " +
                                quote(cell.dump()));
            context.rows.entries.push_back(std::uint32_t(attribute));
        }
        endContextRow(context.rows);
    }
    return context;
} catch (const nlohmann::json::exception& error) {
    throw Error(
        file, std::string("the JSON needs lists of strings as objects and attributes, and a list of lists as rows: ") +
                  error.what());
}

} // namespace sparselens
