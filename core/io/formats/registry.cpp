#include "core/base/text.h"
#include "core/io/formats/vector_format.h"

#include <fmt/format.h>
#include <ranges>

namespace sparselens {

// A new format is one line here.
#define SPARSELENS_VECTOR_FORMATS(FORMAT)                                                                              \
    FORMAT(parquetFormat)                                                                                              \
    FORMAT(rawFloatFormat)                                                                                             \
    FORMAT(arrayFileFormat)                                                                                            \
    FORMAT(jsonFormat)                                                                                                 \
    FORMAT(indexValueFormat)                                                                                           \
    FORMAT(fastTextFormat)                                                                                             \
    FORMAT(gloveFormat)                                                                                                \
    FORMAT(word2VecTextFormat)                                                                                         \
    FORMAT(word2VecBinaryFormat)                                                                                       \
    FORMAT(npyFormat)                                                                                                  \
    FORMAT(npzFormat)                                                                                                  \
    FORMAT(csvFormat)                                                                                                  \
    FORMAT(projectorFormat)                                                                                            \
    FORMAT(matFormat)

#define SPARSELENS_DECLARE_FORMAT(format) extern const VectorFormat format;
SPARSELENS_VECTOR_FORMATS(SPARSELENS_DECLARE_FORMAT)

std::span<const VectorFormat* const> listVectorFormats() {
#define SPARSELENS_FORMAT_ADDRESS(format) &(format),
    static constexpr std::array formats{SPARSELENS_VECTOR_FORMATS(SPARSELENS_FORMAT_ADDRESS)};
    return formats;
}

const std::vector<const VectorFormat*>& listOutputFormats() {
    static const std::vector<const VectorFormat*> formats(
        std::from_range,
        listVectorFormats() | std::views::filter([](const VectorFormat* format) { return format->write != nullptr; }));
    return formats;
}

const VectorFormat& getOutputFormat(const std::filesystem::path& path) {
    std::string known;
    for (const VectorFormat* format : listOutputFormats()) {
        if (format->extension == toLowerCase(path.extension().string()))
            return *format;
        known += fmt::format("\n  {}  {}", format->extension, format->title);
    }
    throw Error(path.string(), "the extension names no format that can be written; use one of" + known);
}

} // namespace sparselens
