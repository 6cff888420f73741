#include "app/cli/vectors_output.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <ranges>

namespace sparselens {

void VectorsOutput::declare(Arguments& arguments, const std::string& names) {
    static const std::vector<std::string_view> formatNames(
        std::from_range, listOutputFormats() | std::views::transform(&VectorFormat::name));
    std::string extensions;
    for (const VectorFormat* format : listOutputFormats())
        extensions += ' ' + std::string(format->extension);
    arguments.addOutputSet(names, path_, "The file to write:" + extensions).setRequired().setValueName("FILE");
    arguments.addChoice("--format", formatIndex_, formatNames, "The format to write, whatever the extension");
}

void VectorsOutput::check(Session& session) {
    try {
        format_ = formatIndex_ ? listOutputFormats().at(*formatIndex_) : &getOutputFormat(path_);
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
    reserveVectorsOutput(session.getOutputGuard(), path_, *format_);
}

CommandOutput VectorsOutput::write(const Result& result, Session& session) {
    const WrittenVectors written =
        writeVectors(path_, *result.vectors, *format_, session.getTask(), session.getOutputGuard());
    session.warn(written.warnings, path_.string());
    std::vector<std::string> files;
    for (const std::filesystem::path& file : written.files)
        files.push_back(file.string());
    Json json = result.report;
    json.update({{"files", files}, {"format", format_->name}});
    return {json,
            fmt::format("Wrote {} of {} to {}\n", formatCount(result.vectors->getRowCount(), "word"),
                        formatCount(result.vectors->getDimensionCount(), "dimension"), fmt::join(files, " and "))};
}

} // namespace sparselens
