#include "core/io/model_directory.h"
#include "core/project/lineage.h"
#include "ui/features/data/data_sets_dialog.h"
#include "ui/features/data/derive_dialogs.h"
#include "ui/features/data/export_dialog.h"
#include "ui/features/data/import_dialog.h"
#include "ui/features/data/vector_files.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QMainWindow>

namespace sparselens {
namespace {

void askToImport(Workbench& workbench, const LoadSettings& settings) {
    present(new ImportDialog(&workbench.getWindow(), workbench.getWorkspace(), settings));
}

/// A file whose first rows are unambiguous is loaded immediately. Any other opens the import dialog.
void openOrAsk(Workbench& workbench, const std::filesystem::path& path) {
    const LoadSettings settings{std::filesystem::absolute(path)};
    const auto isPlain = [settings](const TaskContext& taskContext) {
        // No read option applies to a MODEL directory or a missing file.
        if (std::error_code ignored; !std::filesystem::exists(settings.path, ignored) ||
                                     isModelDirectory(settings.path) ||
                                     std::filesystem::is_other(settings.path, ignored))
            return true;
        const FilePreview survey = inspectFile(settings, SurveyDepth::FirstRows, taskContext);
        return survey.step && survey.warnings.empty();
    };
    const auto proceed = [&workbench, settings](bool plain) {
        plain ? loadPath(workbench.getWorkspace(), settings.path) : askToImport(workbench, settings);
    };
    // In this queue, files that are opened together keep their order.
    workbench.getWorkspace().getJobs().store(JobRunner::makeTask(isPlain, proceed), {});
}

/// The selected items with vectors, padded to `minimum` with the project's others, the newest first.
std::vector<ItemId> listAvailableVectors(Workspace& workspace, std::size_t minimum) {
    std::vector<ItemId> ids = workspace.getSelectedVectors();
    for (auto entry = workspace.getCatalogue().rbegin();
         entry != workspace.getCatalogue().rend() && ids.size() < minimum; ++entry) {
        if (entry->second.hasVectors() && std::ranges::count(ids, entry->first) == 0)
            ids.push_back(entry->first);
    }
    return ids;
}

void addDerivation(Workbench& workbench, const DerivationEntry& derivation) {
    Workspace& workspace = workbench.getWorkspace();
    const auto ask = [&](const std::vector<ItemId>& inputs, const Json& settings) {
        auto* dialog = new DeriveDialog(&workbench.getWindow(), workspace, toQString(derivation.kind.title),
                                        derivation.explanation);
        derivation.fill(*dialog, inputs, settings);
        present(dialog);
    };
    const std::size_t minimum = derivation.kind.getMinInputCount();
    workbench.addAction(
        {.id = toQString(derivation.kind.name),
         .menu = Menu::Data,
         .text = derivation.action,
         .startsGroup = &derivation == &derivations().front(),
         .enabled = [&workspace, minimum] { return listAvailableVectors(workspace, minimum).size() >= minimum; },
         .run = [&workspace, minimum, ask] { ask(listAvailableVectors(workspace, minimum), Json::object()); }});
    workbench.addItemKind(derivation.kind, {[ask](const Item& item) { ask(item.inputs, getCurrentSettings(item)); }});
}

} // namespace

void addDataMenu(Workbench& workbench) {
    Workspace& workspace = workbench.getWorkspace();
    workbench.openVectors = [&](const std::filesystem::path& path) { openOrAsk(workbench, path); };
    workbench.addItemKind(
        loadKind, {[&](const Item& item) { askToImport(workbench, parseLoadSettings(getCurrentSettings(item))); }});
    workbench.addAction({.id = "import-vectors",
                         .menu = Menu::Data,
                         .text = QObject::tr("&Import with Options…"),
                         .shortcut = QKeySequence("Ctrl+I"),
                         .run = [&] {
                             promptForPath(&workbench.getWindow(), {QObject::tr("Import Vectors")},
                                           [&](const std::filesystem::path& path) { askToImport(workbench, {path}); });
                         }});
    workbench.addAction({.id = "export-vectors",
                         .menu = Menu::Data,
                         .text = QObject::tr("&Export Vectors…"),
                         .forItems = true,
                         .enabled = [&] { return !listAvailableVectors(workspace, 1).empty(); },
                         .run =
                             [&] {
                                 present(new ExportDialog(&workbench.getWindow(), workspace,
                                                          listAvailableVectors(workspace, 1).front()));
                             }});
    workbench.addAction({.id = "data-sets", .menu = Menu::Data, .text = QObject::tr("&Data Sets…"), .run = [&] {
                             present(new DataSetsDialog(&workbench.getWindow(), workspace));
                         }});
    for (const DerivationEntry& derivation : derivations())
        addDerivation(workbench, derivation);
}

} // namespace sparselens
