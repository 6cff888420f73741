#include "core/project/lineage.h"
#include "core/steps/load/load_step.h"
#include "ui/shell/datasets/example_files.h"
#include "ui/shell/window/workbench.h"
#include "ui/shell/workspace/fit_request.h"
#include "ui/widgets/notice_bar.h"

namespace sparselens {
namespace {

constexpr const char* exampleName = "GloVe example";

/// The item that was read from a file of the example, or null.
const Item* findExampleItem(const Catalogue& catalogue, const char* file) {
    for (const auto& [id, item] : catalogue) {
        if (item.step.kind == loadKind.name && parseLoadSettings(item.step.settings).path.filename() == file)
            return &item;
    }
    return nullptr;
}

/// The same item, which is added if there is none.
ItemId findExampleItem(Project& project, const char* file, const std::string& name) {
    const Catalogue catalogue = project.getCatalogue();
    const Item* found = findExampleItem(catalogue, file);
    return found ? found->id : project.add(makeUniqueName(catalogue, name), loadStep({unpackExample(file)}));
}

/// Over all of GloVe's words: those without an emoji are fitted to the text alone.
void fitExampleJointly(Workspace& workspace) {
    const auto ids = std::make_shared<std::vector<ItemId>>();
    const auto add = [ids](Project& project) {
        *ids = {findExampleItem(project, exampleVectors, exampleName),
                findExampleItem(project, exampleEmojiFeatures, "Emoji colour and shape")};
        FitRequest request = makeDefaultFitRequest(*ids);
        request.settings.options.lexicon = JointLexicon::Union;
        ids->push_back(project.add(makeUniqueName(project.getCatalogue(), getName(request)),
                                   makeFitStep(request.settings), request.inputs));
    };
    workspace.change(QObject::tr("The example could not be unpacked."), add, [ids, &workspace] {
        for (const ItemId id : *ids)
            workspace.resume(id);
    });
}

void showExampleCredit(Workbench& workbench) {
    const Item* dense = workbench.getComparison().getDenseLoader().getItem();
    const bool isExample = dense && !dense->files.empty() && dense->files.front().path.filename() == exampleVectors;
    if (!isExample || workbench.getComparison().getSparseLoader().getItem() ||
        workbench.getNoticeBar().isShowing("tour")) {
        workbench.getNoticeBar().removeNotice("example");
        return;
    }
    workbench.getNoticeBar().postNotice(
        "example", NoticeBar::Tone::Information,
        QObject::tr("This example holds everyday words from GloVe 6B, by Pennington, Socher and Manning (2014), who "
                    "placed it in the public domain. Try to name a dense dimension, then fit the sparse ones."),
        {workbench.makeActionButton("tour", QObject::tr("Take the Tour")),
         workbench.makeActionButton("fit-example-jointly", QObject::tr("Fit Jointly with Emoji"))});
}

/// Selects the bundled GloVe vectors, or adds them to the project.
void openExample(Workbench& workbench) {
    Workspace& workspace = workbench.getWorkspace();
    if (const Item* found = findExampleItem(workspace.getCatalogue(), exampleVectors); found && found->metadata)
        workspace.getSelection().setItem(found->id);
    else
        workspace.submitLater(exampleName, [] { return loadStep({unpackExample(exampleVectors)}); });
}

} // namespace

void addExample(Workbench& workbench) {
    workbench.addAction({.id = "open-example", .text = QObject::tr("Open the E&xample"), .run = [&workbench] {
                             openExample(workbench);
                         }});
    workbench.addAction({.id = "fit-example-jointly",
                         .text = QObject::tr("Fit the Example &Jointly with Emoji"),
                         .run = [&workbench] { fitExampleJointly(workbench.getWorkspace()); }});
    QObject::connect(&workbench.getComparison(), &Comparison::changed, &workbench,
                     [&workbench] { showExampleCredit(workbench); });
}

} // namespace sparselens
