#pragma once

#include "app/cli/command.h"

namespace sparselens {

// The commands of step kinds that need more than StepCommand. Each list is defined in the file of the same name.
std::vector<CommandEntry> listDeriveCommands();
std::vector<CommandEntry> listEvaluationCommands();
std::vector<CommandEntry> listFitCommands();
std::vector<CommandEntry> listHypernymsCommands();
std::vector<CommandEntry> listLatticeCommands();

} // namespace sparselens
