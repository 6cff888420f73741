#include "app/cli/launcher.h"
#include "app/cli/parser.h"
#include "app/cli/qt_module.h"
#include "app/cli/terminal.h"
#include "core/base/parameter_error.h"
#include "core/base/text.h"
#include "core/schema/parameter.h"

#include <tbb/global_control.h>

namespace sparselens {
namespace {

enum ExitStatus { Done = 0, Failed = 1, BadUsage = 2, Interrupted = 130 };

std::string formatJson(const Json& json) {
    return sanitizeForDisplay(json.dump(2, ' ', false, Json::error_handler_t::replace), DisplayTarget::TerminalJson) +
           '\n';
}

void printResult(std::string_view text) {
    print(stdout, text);
    if (std::fflush(stdout) != 0 || std::ferror(stdout))
        throw Error("standard output cannot be written");
}

void runCommand(Command& command, const ArgumentPaths& paths, bool json) {
    if (isMultiProcessJob() && !command.supportsMpi())
        throw UsageError("only fit supports several MPI processes; start this command as one process");
    // First, so that MPI's threads inherit the blocked signals.
    const std::stop_token stop = installStopSignalHandler();
    const std::unique_ptr<Communicator> communicator = createCommunicator();
    ProgressBar bar;
    Session session({.stop = stop, .onProgress = [&](const Progress& progress) { bar.show(progress); }}, *communicator,
                    [&] { bar.clear(); });
    for (const std::filesystem::path& input : paths.inputs)
        session.getOutputGuard().addInput(input);
    for (const std::filesystem::path& output : paths.outputFiles)
        session.getOutputGuard().reserveFile(output);
    CommandOutput commandOutput = command.run(session);
    if (!communicator->isRoot())
        return;
    bar.clear();
    commandOutput.json["warnings"] = session.getWarnings();
    printResult(json ? formatJson(commandOutput.json) : commandOutput.text);
}

int runProgram(int argc, char** argv) {
    const Invocation invocation = parseCommandLine(argc, argv);
    std::optional<tbb::global_control> threadLimit;
    if (invocation.threads)
        threadLimit.emplace(tbb::global_control::max_allowed_parallelism,
                            std::min<std::size_t>(*invocation.threads, 1024));
    if (!invocation.answer.empty())
        printResult(invocation.answer);
    else if (invocation.command)
        runCommand(*invocation.command, invocation.paths, invocation.json);
    else
        return loadQtServices().launchWindow(argv[0], invocation.files);
    return Done;
}

int fail(ExitStatus status, const std::string& message) {
    print(stderr, "sparselens: " + message + '\n');
    return status;
}

} // namespace
} // namespace sparselens

int main(int argc, char** argv) {
    using namespace sparselens;
    try {
        return runProgram(argc, argv);
    } catch (const Cancelled&) {
        return fail(Interrupted, "interrupted");
    } catch (const UsageError& error) {
        return fail(BadUsage, error.what() + std::string("\nRun with --help for the usage."));
    } catch (const OutputConflict& error) {
        return fail(BadUsage, error.what());
    } catch (const ParameterError& error) {
        return fail(Failed, error.formatMessage([](const std::string& key) { return Parameter{key}.getOptionName(); }));
    } catch (const std::bad_alloc&) {
        return fail(Failed, "there is not enough memory for this");
    } catch (const std::exception& error) {
        return fail(Failed, error.what());
    }
}
