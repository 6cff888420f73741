#include "core/io/contexts/write_context.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/members.h"
#include "core/io/tables/csv_writer.h"
#include "core/io/tables/fields.h"

#include <fmt/ranges.h>
#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace sparselens {

std::string formatBurmeister(const FormalContext& context) {
    std::string text = fmt::format("B\n\n{}\n{}\n\n", context.objects.size(), context.attributes.size());
    for (const Lexicon* names : {&context.objects, &context.attributes}) {
        for (std::size_t i = 0; i < names->size(); ++i) {
            std::string name((*names)[i]);
            std::ranges::replace_if(name, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
            text += (trimSpaces(name).empty() ? "_" : name) + '\n';
        }
    }
    for (std::size_t object = 0; object < context.rows.size(); ++object) {
        const std::size_t start = text.size();
        text.append(context.attributes.size(), '.') += '\n';
        for (const std::uint32_t attribute : context.rows[object])
            text[start + attribute] = 'X';
    }
    return text;
}

std::string formatCrossTableCsv(const FormalContext& context) {
    CsvWriter csv;
    csv.addText("name");
    for (std::size_t attribute = 0; attribute < context.attributes.size(); ++attribute)
        csv.addText(context.attributes[attribute]);
    csv.endRow();
    for (std::size_t object = 0; object < context.rows.size(); ++object) {
        csv.addText(context.objects[object]);
        for (std::size_t attribute = 0; attribute < context.attributes.size(); ++attribute)
            csv.addText(context.has(object, attribute) ? "X" : "");
        csv.endRow();
    }
    return csv.getText();
}

std::string formatConExp(const FormalContext& context) {
    pugi::xml_document document;
    pugi::xml_node system = document.append_child("ConceptualSystem");
    pugi::xml_node version = system.append_child("Version");
    version.append_attribute("MajorNumber") = 1;
    version.append_attribute("MinorNumber") = 0;
    pugi::xml_node table = system.append_child("Contexts").append_child("Context");
    table.append_attribute("Identifier") = 0;
    table.append_attribute("Type") = "Binary";
    pugi::xml_node attributes = table.append_child("Attributes");
    for (std::size_t i = 0; i < context.attributes.size(); ++i) {
        pugi::xml_node attribute = attributes.append_child("Attribute");
        attribute.append_attribute("Identifier") = i;
        attribute.append_child("Name").text() = sanitizeForDisplay(context.attributes[i]).c_str();
    }
    pugi::xml_node objects = table.append_child("Objects");
    for (std::size_t i = 0; i < context.objects.size(); ++i) {
        pugi::xml_node object = objects.append_child("Object");
        object.append_child("Name").text() = sanitizeForDisplay(context.objects[i]).c_str();
        pugi::xml_node intent = object.append_child("Intent");
        for (const std::uint32_t attribute : context.rows[i])
            intent.append_child("HasAttribute").append_attribute("AttributeIdentifier") = attribute;
    }
    system.append_child("RecalculationPolicy").append_attribute("Value") = "Clear";
    system.append_child("Lattices");
    std::ostringstream text;
    document.save(text, " ");
    return text.str();
}

std::string formatFimi(const FormalContext& context) {
    const std::size_t objects = context.rows.size();
    if (objects > 0 && context.rows[objects - 1].empty())
        throw Error("FIMI cannot end in an object without attributes, as " + quote(context.objects[objects - 1]) +
                    " is");
    std::string text;
    for (std::size_t object = 0; object < objects; ++object)
        text += fmt::format("{}\n", fmt::join(context.rows[object], " "));
    return text;
}

} // namespace sparselens
