#include "app/cli/command.h"
#include "app/cli/qt_module.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace sparselens {
namespace {

class RunCommand final : public Command {
    void declare(Arguments& arguments) override {
        arguments.add("STUDY", file_, "A TOML file of inputs, steps, figures and tables").setRequired();
        const Option output =
            arguments.addOutputSet("-o,--output", directory_, "For figures, tables, the report and the results")
                .setValueName("DIR");
        arguments.add("--data", data_, "Where the study's paths start. Default: its own directory").setValueName("DIR");
        arguments.addFlag("--check", onlyChecks_, "Only check for errors").setExcluded(output);
    }

    CommandOutput run(Session& session) override {
        if (directory_.empty() && !onlyChecks_)
            throw UsageError("specify -o DIR, or --check");
        Study study = readStudy(file_, data_);
        const std::size_t steps = study.steps.size();
        if (onlyChecks_)
            return {{{"steps", steps}}, formatCount(steps, "step") + ", and no errors\n"};
        FinishedStudy finished = finishStudy(std::move(study), directory_, session.getTask());
        session.warn(finished.run.warnings);
        const std::size_t computed = finished.run.computed;
        const std::vector<std::string> files = loadQtServices().writeStudy(std::move(finished), session.getTask());
        return {{{"steps", steps}, {"computed", computed}, {"files", files}},
                fmt::format("Computed {} of {}. Wrote {} and {}.\n", computed, formatCount(steps, "step"),
                            (directory_ / files.back()).string(), formatCount(files.size() - 1, "other file"))};
    }

    std::filesystem::path file_;
    std::filesystem::path directory_;
    std::filesystem::path data_;
    bool onlyChecks_ = false;
};

} // namespace

extern const CommandEntry runEntry{"run", "Build a study's results, figures, tables and report",
                                   makeCommand<RunCommand>};

} // namespace sparselens
