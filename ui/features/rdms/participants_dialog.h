#pragma once

#include "ui/shell/datasets/data_dialog.h"

namespace sparselens {

/// Imports participants into the project, as an evaluation of the specified models against them.
class ParticipantsDialog : public DataDialog {
public:
    ParticipantsDialog(Workbench& workbench, std::vector<ItemId> models);

private:
    void submit() override;

    std::vector<ItemId> models_;
};

} // namespace sparselens
