#pragma once

#include <functional>
#include <optional>
#include <simdjson.h>
#include <string>
#include <variant>
#include <vector>

namespace sparselens {

// The shapes in which JSON holds a table.

/// One cell. Its value is a string_view if it is the key of an object that maps labels to rows.
struct JsonField {
    std::string
        key; ///< Those of nested objects are joined with dots. A position in an array starts with positionPrefix.
    std::variant<simdjson::dom::element, std::string_view> value;
};
inline constexpr char positionPrefix = '\0';

/// Returns false to stop.
using VisitRecord = std::function<bool(const std::vector<JsonField>& fields)>;

/// The records in one line of JSON Lines: one, or one for each embedding of an API's response.
bool visitLineRecords(simdjson::dom::element line, const VisitRecord& visit);

/// The records of a whole document: an array of records; an object that wraps one, as an API's response does; an object
/// from label to vector or record; or an object of columns, as pandas and vector stores write.
void visitDocumentRecords(simdjson::dom::element root, const VisitRecord& visit);

} // namespace sparselens
