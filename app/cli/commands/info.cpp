#include "app/cli/vectors_options.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

class InfoCommand final : public Command {
    void declare(Arguments& arguments) override {
        arguments.add("VECTORS", path_, "A file of vectors, or a MODEL").setRequired();
        options_.declare(arguments);
    }

    CommandOutput run(Session& session) override {
        const ResultPtr loaded = loadInput(path_, options_.readOptions(), session).result;
        const Embedding& vectors = *loaded->vectors;
        Json json = loaded->report;
        for (std::size_t row = 0; row < std::min<std::size_t>(vectors.getRowCount(), 10); ++row)
            json["first_words"].push_back(sanitizeUtf8(vectors.words()[row]));
        std::vector<std::string> columns;
        json["metadata_columns"] = json.value("metadata_columns", Json::array());
        for (const MetadataColumn& column : vectors.getRowInfo()->columns)
            columns.push_back(fmt::format("{} ({})", column.getName(), columnTypeNames[std::size_t(column.getType())]));
        auto detectedProperties = json["detected"].get<std::vector<std::string>>();
        detectedProperties.insert(detectedProperties.begin(), json["format"].get<std::string>());
        return {json,
                fmt::format("Words:       {}\nDimensions:  {}\nFormat:      {}\nFirst words: {}\n{}",
                            fmt::group_digits(vectors.getRowCount()), fmt::group_digits(vectors.getDimensionCount()),
                            fmt::join(detectedProperties, ", "), vectors.words().formatSample(),
                            columns.empty() ? "" : fmt::format("Metadata:    {}\n", fmt::join(columns, ", ")))};
    }

    std::filesystem::path path_;
    VectorsOptions options_;
};

} // namespace

extern const CommandEntry infoEntry{"info", "Read vectors and say what they are", makeCommand<InfoCommand>};

} // namespace sparselens
