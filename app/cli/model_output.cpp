#include "app/cli/model_output.h"

#include "core/base/text.h"
#include "core/io/model_directory.h"

#include <fmt/format.h>

namespace sparselens {

void ModelOutput::declare(Arguments& arguments) {
    arguments.addOutputSet("-o,--output", directory_, "The directory to write").setValueName("MODEL").setRequired();
}

void ModelOutput::check(Session& session) const {
    session.getOutputGuard().checkModel(directory_);
    session.getOutputGuard().checkReplaceable(getCheckpointFile());
}

std::filesystem::path ModelOutput::getCheckpointFile() const {
    const std::filesystem::path directory = std::filesystem::absolute(directory_).lexically_normal();
    return (directory.has_filename() ? directory : directory.parent_path()).string() + ".checkpoint";
}

CommandOutput ModelOutput::write(const Step& step, const Result& result, Session& session) const {
    if (!session.getCommunicator().isRoot())
        return {};
    const Model& model = *result.model;
    writeModel(directory_, model, step.settings, session.getTask());
    if (const std::filesystem::path& checkpoint = session.getFitExecution().checkpointFile;
        std::filesystem::is_regular_file(checkpoint))
        std::filesystem::remove(checkpoint);
    const Json& report = result.report;
    const std::string rule = report.contains("autoencoder") ? "Encoder:    " + report["autoencoder"].get<std::string>()
                             : report.contains("active")
                                 ? fmt::format("Active:     at most {}", report["active"].get<std::size_t>())
                                 : fmt::format("Lambda:     {:.6g}", model.getLambda());
    return {report, fmt::format("{}Wrote {}: {}, {}\nObjective:  {:.6g} a word{}\n{}\nFVU:        {}\n"
                                "Sparsity:   {:.2f}% ({:.1f} non-zeros a word)\nNormalised: {}\n",
                                report.contains("resumed") ? "Resumed from the checkpoint\n" : "", directory_.string(),
                                formatCount(model.codes->getRowCount(), "word"),
                                formatCount(model.codes->getDimensionCount(), "dimension"), model.objective,
                                model.converged ? "" : " (not converged)", rule,
                                model.fvu ? fmt::format("{:.4g}", *model.fvu) : "undefined",
                                100 * report["sparsity"].get<double>(), report["nonzeros_per_word"].get<double>(),
                                fmt::join(report["normalize"].get<std::vector<std::string>>(), ", "))};
}

} // namespace sparselens
