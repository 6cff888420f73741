#include "core/inspect/neighbours.h"
#include "core/io/contexts/write_context.h"
#include "ui/features/lattice/lattice_view.h"
#include "ui/features/lattice/show_lattice.h"
#include "ui/shell/window/workbench.h"
#include "ui/widgets/prompts.h"

#include <QMainWindow>

namespace sparselens {
namespace {

constexpr std::size_t latticeWords = 16;

std::vector<std::string> getFirstWords(const Space& space, const Ranking& ranking) {
    std::vector<std::string> words;
    for (std::size_t i = 0; i < std::min(ranking.size(), latticeWords); ++i)
        words.emplace_back(space.getVectors().words()[ranking[i].index]);
    return words;
}

void addLatticeSources(Workbench& workbench, LatticeSession& session) {
    SpaceLoader& model = workbench.getComparison().getSparseLoader();
    Selection& selection = workbench.getWorkspace().getSelection();
    const auto row = [&] {
        return model.getSpace() && !selection.getWords().empty()
                   ? model.getSpace()->getVectors().words().find(selection.getWords()[0])
                   : std::nullopt;
    };
    const auto add = [&](const QString& id, const QString& text, const QString& brief, std::function<bool()> enabled,
                         std::function<void()> run) {
        QAction* action = workbench.addAction({.id = id,
                                               .menu = Menu::Model,
                                               .text = text,
                                               .startsGroup = id == "lattice-words",
                                               .enabled = std::move(enabled),
                                               .run = std::move(run)});
        action->setIconText(brief);
    };
    add(
        "lattice-words", QObject::tr("Lattice of the Selected Words"), QObject::tr("Selected Words"),
        [&] { return model.getItem() && selection.getWords().size() > 1; },
        [&] { showLatticeOfWords(workbench, selection.getWords()); });
    add(
        "lattice-dimension", QObject::tr("Lattice of the Dimension's Top Words"), QObject::tr("Top Words"),
        [&] { return model.getSpace() != nullptr; },
        [&] {
            const Space& space = *model.getSpace();
            const std::size_t dimension =
                selection.getDimension().item == space.item ? selection.getDimension().index : 0;
            showLatticeOfWords(workbench, getFirstWords(space, space.top.at(dimension)));
        });
    add(
        "lattice-neighbours", QObject::tr("Lattice of the Word's Neighbours"), QObject::tr("Neighbours"),
        [=] { return row().has_value(); },
        [=, &workbench, &model, query = std::make_shared<LatestTaskRunner>(workbench.getWorkspace().getJobs())] {
            query->run(
                [word = *row(), space = model.getSpace()](const TaskContext& task) {
                    Ranking nearest = findNearestNeighbours(space->getVectors(), word, latticeWords, task);
                    nearest.insert(nearest.begin(), {word});
                    return getFirstWords(*space, nearest);
                },
                [&workbench, id = model.getItem()->id](std::vector<std::string> words) {
                    showLatticeOfWords(workbench, std::move(words), id);
                });
        });
    add(
        "lattice-walk", QObject::tr("Walk the Whole Lattice from the Word"), QObject::tr("Walk"),
        [=] { return row().has_value(); },
        [&] {
            constexpr std::size_t walkedValues = 5;
            session.switchToModel(0);
            session.navigateTo(selection.getWords().front(),
                               LatticeViewState{{.topK = walkedValues}, session.getViewState().style});
            workbench.showTab("lattice");
        });
}

void openContextFile(Workbench& workbench, const std::filesystem::path& path) {
    workbench.getWorkspace().submit(path.stem().string(), makeContextStep(std::filesystem::absolute(path)));
    workbench.showTab("lattice");
}

FormalContext makeStarterContext() {
    FormalContext context{{"sparrow", "penguin", "bat", "dolphin"}, {"flies", "swims", "bird", "mammal"}, {}};
    for (const IndexSet& row : {IndexSet{0, 2}, {1, 2}, {0, 3}, {1, 3}})
        context.rows.append(row);
    return context;
}

void addContextFiles(Workbench& workbench) {
    workbench.addAction(
        {.id = "open-context",
         .menu = Menu::Data,
         .text = QObject::tr("Open a Formal Conte&xt…"),
         .startsGroup = true,
         .run = [&] {
             promptForPath(&workbench.getWindow(),
                           {QObject::tr("Open a Formal Context"), PathKind::ExistingFiles,
                            QObject::tr("Contexts (*.cxt *.ctx *.cex *.csv *.tsv *.xlsx *.dat *.gz);;All files (*)")},
                           [&](const std::filesystem::path& path) { openContextFile(workbench, path); });
         }});
    workbench.addAction({.id = "new-context", .menu = Menu::Data, .text = QObject::tr("New Cross &Table"), .run = [&] {
                             workbench.getWorkspace().submit(
                                 "Cross table", makeLatticeStep({.table = formatBurmeister(makeStarterContext())}));
                             workbench.showTab("lattice");
                         }});
    workbench.openVectors = [&, otherwise = workbench.openVectors](const std::filesystem::path& path) {
        hasContextExtension(path) ? openContextFile(workbench, path) : otherwise(path);
    };
}

} // namespace

void addLatticeTab(Workbench& workbench) {
    Workspace& workspace = workbench.getWorkspace();
    auto* session = new LatticeSession(workspace, workbench.getComparison(), &workbench);
    workbench.getHooks().showWordLattice = [&workbench](std::vector<std::string> words, std::size_t conceptCount) {
        showLatticeOfWords(workbench, std::move(words), 0, conceptCount);
    };
    workbench.getHooks().showContextLattice = std::bind_front(showLatticeOfContext, std::ref(workbench));
    addLatticeSources(workbench, *session);
    addContextFiles(workbench);
    workbench.addTab("lattice", QObject::tr("Lattice"), new LatticeView(workbench, *session));
    workbench.addItemKind(contextKind, {});
    workbench.addItemKind(latticeKind, {});
    QObject::connect(&workspace.getSelection(), &Selection::itemsChanged, session, [&] {
        const Item* item = workspace.getSelectedItem();
        if (item && (item->step.kind == contextKind.name || item->step.kind == latticeKind.name))
            workbench.showTab("lattice");
    });
}

} // namespace sparselens
