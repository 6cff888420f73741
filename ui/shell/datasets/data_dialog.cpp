#include "ui/shell/datasets/data_dialog.h"

#include "ui/shell/datasets/data_chooser.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/text.h"

#include <QMainWindow>

namespace sparselens {

DataDialog::DataDialog(Workbench& workbench, const QString& title, const QString& verb,
                       std::span<const TestData> checked, bool ticksOnlyChoice, std::optional<DataKind> only)
    : StepDialog(&workbench.getWindow(), title, verb), workspace_(workbench.getWorkspace()),
      data_(new DataChooser(workbench.makeActionButton("data-sets", {}).run, only)), finding_(workspace_.getJobs()),
      checking_(workspace_.getJobs()) {
    for (const TestData& each : checked)
        data_->add(each, true);
    findData(ticksOnlyChoice);
    // A finished job may have fetched a data set.
    connect(&workspace_.getJobs(), &JobRunner::jobsChanged, this, [this] {
        if (workspace_.getJobs().countUnfinishedJobs() == 0)
            findData(false);
    });
    connect(this, &QDialog::rejected, this, [this] { checking_.cancel(); });
}

void DataDialog::findData(bool ticksOnlyChoice) {
    finding_.run([items = workspace_.getCatalogue()](const TaskContext&) { return listAvailableData(items); },
                 [=, this](const std::vector<TestData>& found) {
                     const bool isOnlyChoice = std::ranges::all_of(found, [&](const TestData& each) {
                         return each.reading.files == found.front().reading.files;
                     });
                     for (const TestData& each : found)
                         data_->add(each, ticksOnlyChoice && isOnlyChoice, true);
                 },
                 [this](const QString& message) { showError(message); });
}

void DataDialog::accept() {
    try {
        checking_.run(
            [checked = data_->getCheckedItems()](const TaskContext& task) {
                for (const TestData& each : checked)
                    checkReadable(each, task);
                return true;
            },
            [this](bool) { StepDialog::accept(); }, [this](const QString& message) { showError(message); });
    } catch (const Error& error) {
        showError(toQString(error.what()));
    }
}

void DataDialog::submitPlan(const EvaluationPlan& plan) {
    for (const PlannedStep& planned : makeSteps(plan, workspace_.getCatalogue()))
        workspace_.submitLater(
            planned.name, [planned] { return makeEvaluationStep(*planned.kind, planned.settings); }, planned.inputs);
}

} // namespace sparselens
