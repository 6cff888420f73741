#include "core/project/checked_json.h"

#include "core/io/hash.h"
#include "core/project/database.h"

namespace sparselens {
namespace {

constexpr const char* checksumKey = "checksum";

std::string computeChecksum(const Json& object, std::string_view context) {
    return computeHash(serializeStoredJson(object).append(context));
}

} // namespace

std::string serializeChecked(const Json& object, std::string_view context) {
    Json stored = Json::parse(serializeStoredJson(object));
    stored[checksumKey] = computeChecksum(stored, context);
    return serializeStoredJson(stored);
}

std::optional<Json> parseChecked(const std::string& text, std::string_view context) {
    Json object = Json::parse(text, nullptr, false);
    if (!object.is_object())
        return std::nullopt;
    if (!object.contains(checksumKey))
        return object;
    const Json checksum = object[checksumKey];
    object.erase(checksumKey);
    return checksum == computeChecksum(object, context) ? std::optional(std::move(object)) : std::nullopt;
}

} // namespace sparselens
