#include "app/cli/parser.h"

#include "core/base/version.h"
#include "core/io/members.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <limits>

namespace sparselens {
namespace {

struct DeclaredCommand {
    CLI::App* parser;
    std::unique_ptr<Command> command;
};

void declareCommon(CLI::App& parser, Invocation& invocation) {
    Arguments arguments(parser, invocation.paths);
    arguments.addFlag("--json", invocation.json, "Print one JSON object");
    arguments.add("--threads", invocation.threads, "Use at most N threads (default: all cores)")
        .setValueName("N")
        .setRange(1);
}

std::vector<DeclaredCommand> declareCommands(CLI::App& program, std::span<char*> words, Invocation& invocation) {
    std::vector<DeclaredCommand> commands;
    for (const CommandEntry& entry : listCommands()) {
        const std::size_t space = entry.name.find(' ');
        CLI::App* parent = space == std::string_view::npos
                               ? &program
                               : program.get_subcommand(std::string(entry.name.substr(0, space)));
        CLI::App* parser =
            parent->add_subcommand(std::string(entry.name.substr(space + 1)), std::string(entry.summary));
        if (!entry.make) {
            parser->require_subcommand(1);
            continue;
        }
        // Declaring the options of all commands would take a fifth of a short command's time.
        if (std::ranges::find(words, parser->get_name()) == words.end())
            continue;
        commands.push_back({parser, entry.make()});
        Arguments arguments(*parser, invocation.paths);
        commands.back().command->declare(arguments);
        declareCommon(*parser, invocation);
    }
    return commands;
}

/// Without this, a mistyped command would open the window on a file of that name.
void requireFiles(const std::vector<std::filesystem::path>& files) {
    for (const std::filesystem::path& file : files) {
        std::error_code ignored;
        if (std::filesystem::exists(file, ignored))
            continue;
        if (file.has_extension() || file.has_parent_path())
            throw Error(file.string(), "cannot be opened: No such file or directory");
        throw UsageError(quote(file.string()) + " is neither a command nor a file");
    }
}

} // namespace

Option Option::setRequired() {
    return Option(option_->required());
}

Option Option::setExcluded(Option other) {
    return Option(option_->excludes(other.option_));
}

Option Option::setValueName(const std::string& name) {
    return Option(option_->type_name(name));
}

Option Option::setGroup(const std::string& heading) {
    return Option(option_->group(heading));
}

Option Option::setRange(double minimum, std::optional<double> maximum) {
    return Option(option_->each(
        [=, name = option_->get_name()](const std::string& text) { checkRange(name, text, minimum, maximum); }));
}

Option Option::setMaxValueCount(int values) {
    option_->type_size(1, values);
    return *this;
}

Option Arguments::addFlag(const std::string& names, const std::string& help, const std::function<void()>& set) {
    return Option(command_.add_flag_callback(names, set, help));
}

Option Arguments::addCallback(const std::string& names, const std::string& help, bool repeatable, const Take& take) {
    const auto takeAll = [take, name = names.substr(names.rfind(',') + 1)](const CLI::results_t& values) {
        try {
            std::ranges::for_each(values, take);
        } catch (const UsageError& error) {
            throw UsageError(name + ": " + error.what());
        }
        return true;
    };
    CLI::Option* option = command_.add_option(names, takeAll, help);
    if (repeatable && option->get_positional())
        option->expected(1, -1)->allow_extra_args();
    if (repeatable)
        option->take_all();
    return Option(option->type_name(option->get_positional() ? "" : "VALUE"));
}

Invocation parseCommandLine(int argc, char** argv) {
    Invocation invocation;
    CLI::App program("Sparselens turns dense word and image vectors into sparse ones that a person can read.\n"
                     "Without a command it opens the window.",
                     "sparselens");
    program.get_formatter()->column_width(34);
    program.require_subcommand(0, 1);
    program.set_version_flag("--version", "sparselens " + std::string(getVersion()));
    std::vector<DeclaredCommand> commands = declareCommands(program, {argv, std::size_t(argc)}, invocation);
    Arguments(program, invocation.paths)
        .add("FILE", invocation.files, "A project, vectors or a model to open in the window");
    declareCommon(program, invocation);
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream answer;
        program.exit(request, answer, answer);
        invocation.answer = answer.str();
        return invocation;
    } catch (const CLI::ParseError& error) {
        requireFiles(invocation.files);
        throw UsageError(error.what());
    }

    for (DeclaredCommand& declared : commands) {
        if (declared.parser->parsed())
            invocation.command = std::move(declared.command);
    }
    if (invocation.command && !invocation.files.empty())
        throw UsageError(quote(invocation.files.front().string()) + " was not expected before the command");
    if (!invocation.command && invocation.json && invocation.files.empty())
        throw UsageError("--json needs a command");
    requireFiles(invocation.files);
    return invocation;
}

} // namespace sparselens
