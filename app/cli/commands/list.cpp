#include "app/cli/commands/entries.h"
#include "app/cli/step_command.h"
#include "core/schema/reference.h"
#include "core/steps/registry.h"

namespace sparselens {

// Each is defined in the file of its name.
extern const CommandEntry convertEntry;
extern const CommandEntry dataEntry;
extern const CommandEntry infoEntry;
extern const CommandEntry labelEntry;
extern const CommandEntry neighboursEntry;
extern const CommandEntry rdmsEntry;
extern const CommandEntry runEntry;
extern const CommandEntry topEntry;
extern const std::array<CommandEntry, 5> showEntries;

namespace {

class ReferenceCommand final : public Command {
    void declare(Arguments& /*arguments*/) override {}

    CommandOutput run(Session& /*session*/) override {
        const std::string page = formatReference(listStepKinds());
        return {{{"markdown", page}}, page};
    }
};

} // namespace

std::vector<CommandEntry> listCommands() {
    std::vector<CommandEntry> entries{infoEntry, convertEntry};
    entries.append_range(listFitCommands());
    entries.append_range(std::array{topEntry, neighboursEntry, labelEntry, rdmsEntry});
    entries.append_range(showEntries);
    entries.insert(entries.end(), {{"check", "Tell whether a model's dimensions can be trusted"},
                                   {"eval", "Test models against human and brain data"},
                                   {"hypernyms", "Discover hypernyms"},
                                   {"derive", "Make new vectors from vectors"}});
    for (const auto list : {listEvaluationCommands, listHypernymsCommands, listLatticeCommands, listDeriveCommands})
        entries.append_range(list());
    for (const StepDescriptor* kind : listStepKinds()) {
        if (!kind->command.empty() && !std::ranges::contains(entries, kind->command, &CommandEntry::name))
            entries.push_back(makeStepEntry(*kind));
    }
    entries.insert(entries.end(), {runEntry,
                                   dataEntry,
                                   {"reference", "Print every kind of step with its settings, as Markdown",
                                    makeCommand<ReferenceCommand>}});
    return entries;
}

} // namespace sparselens
