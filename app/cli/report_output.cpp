#include "app/cli/report_output.h"

#include "core/figure/table_formats.h"
#include "core/study/report_guard.h"

namespace sparselens {

void ReportOutput::declare(Arguments& arguments) {
    arguments.addOutputSet("-o,--output", directory_, "A directory for the tables and figures").setValueName("DIR");
    figures_.declare(arguments);
}

void ReportOutput::check(std::string_view kind, Session& session) const {
    if (!directory_.empty())
        checkReportDirectory(session.getOutputGuard(), directory_, listReportIds(kind));
}

CommandOutput ReportOutput::finish(Json json, std::span<const ResultTable> printed,
                                   const std::function<Report()>& whole, Session& session) const {
    CommandOutput commandOutput{std::move(json), {}};
    for (const ResultTable& table : printed)
        commandOutput.text += (commandOutput.text.empty() ? "" : "\n") + formatPlainText(table);
    if (!directory_.empty())
        commandOutput.json["files"] = figures_.writeDirectory(whole(), directory_, session);
    return commandOutput;
}

} // namespace sparselens
