#pragma once

#include "app/cli/arguments.h"
#include "core/base/communicator.h"
#include "core/io/output_guard.h"
#include "core/schema/step.h"

namespace sparselens {

/// The execution context of a command.
class Session {
public:
    Session(TaskContext task, const Communicator& communicator, std::function<void()> clearProgress)
        : task_(std::move(task)), execution_{.communicator = &communicator}, clearProgress_(std::move(clearProgress)) {}

    /// Reports progress on a terminal, and is cancelled by Ctrl-C.
    [[nodiscard]] const TaskContext& getTask() const { return task_; }
    [[nodiscard]] const Communicator& getCommunicator() const { return *execution_.communicator; }
    /// It protects every input that the arguments name.
    OutputGuard& getOutputGuard() { return outputGuard_; }
    FitExecution& getFitExecution() { return execution_; }

    /// Runs a step and prints its warnings, attributed to `subject` if that is specified.
    ResultPtr run(const Step& step, std::span<const Input> inputs = {}, const std::string& subject = {});
    /// To standard error, and into the `warnings` of --json.
    void warn(std::span<const Warning> warnings, const std::string& subject = {});
    [[nodiscard]] const std::vector<std::string>& getWarnings() const { return warnings_; }

private:
    TaskContext task_;
    FitExecution execution_;
    OutputGuard outputGuard_;
    std::function<void()> clearProgress_;
    std::vector<std::string> warnings_;
};

/// What a command prints on standard output.
struct CommandOutput {
    Json json;        ///< An object, for --json. The session's `warnings` are added.
    std::string text; ///< The output without --json. Complete lines.
};

/// A subcommand. It throws Error for bad input and UsageError for bad usage. Every command has --json and --threads.
class Command {
public:
    virtual ~Command() = default;
    virtual void declare(Arguments& arguments) = 0;
    virtual CommandOutput run(Session& session) = 0;
    /// Whether it can run on several MPI processes.
    [[nodiscard]] virtual bool supportsMpi() const { return false; }
};

struct CommandEntry {
    std::string_view name; ///< For example "info" or "eval similarity".
    std::string_view summary;
    /// Null for a group like "eval", which is listed before its commands.
    std::function<std::unique_ptr<Command>()> make = {};
};

template <class T>
std::unique_ptr<Command> makeCommand() {
    return std::make_unique<T>();
}

/// In the order of the help. commands/list.cpp has them.
std::vector<CommandEntry> listCommands();

} // namespace sparselens
