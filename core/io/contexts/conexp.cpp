#include "core/base/text.h"
#include "core/io/contexts/parsers.h"
#include "core/io/members.h"
#include "core/io/tables/fields.h"

#include <pugixml.hpp>

#include <algorithm>

namespace sparselens {

FormalContext parseConExp(const std::string& file, std::string_view text, std::vector<Warning>& warnings) {
    const auto failAt = [&](std::ptrdiff_t offset, const std::string& cause) {
        return Error(file, formatLineLocation(1 + std::ranges::count(text.substr(0, std::size_t(offset)), '\n')),
                     cause);
    };
    pugi::xml_document document;
    if (const auto parsed = document.load_buffer(text.data(), text.size()); !parsed)
        throw failAt(parsed.offset, std::string("the XML is malformed: ") + parsed.description());
    const auto all = document.child("ConceptualSystem").child("Contexts").children("Context");
    if (all.begin() == all.end())
        throw Error(file, "it is XML, but holds no context in ConExp's format");
    if (const auto count = std::size_t(std::distance(all.begin(), all.end())); count > 1)
        warnings.push_back({"", "of the file's " + formatCount(count, "context") + " the first is read"});

    FormalContext context;
    Lexicon identifiers;
    for (const pugi::xml_node attribute : all.begin()->child("Attributes").children("Attribute")) {
        const std::string_view identifier = attribute.attribute("Identifier").value();
        identifiers.append(identifier);
        if (identifiers.hasRepeats())
            throw failAt(attribute.offset_debug(), "two attributes have the identifier " + quote(identifier));
        context.attributes.append(trimSpaces(attribute.child_value("Name")));
    }
    for (const pugi::xml_node object : all.begin()->child("Objects").children("Object")) {
        context.objects.append(trimSpaces(object.child_value("Name")));
        for (const pugi::xml_node cross : object.child("Intent").children("HasAttribute")) {
            const std::string_view identifier = cross.attribute("AttributeIdentifier").value();
            const auto attribute = identifiers.findExactly(identifier);
            if (!attribute)
                throw failAt(cross.offset_debug(), "no attribute has the identifier " + quote(identifier));
            context.rows.entries.push_back(std::uint32_t(*attribute));
        }
        endContextRow(context.rows);
    }
    return context;
}

} // namespace sparselens
