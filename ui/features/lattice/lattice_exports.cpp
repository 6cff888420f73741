#include "ui/features/lattice/lattice_exports.h"

#include "core/steps/lattice/lattice_files.h"
#include "ui/features/lattice/lattice_session.h"
#include "ui/plot/export_handler.h"
#include "ui/theme/icons.h"
#include "ui/widgets/prompts.h"

#include <QAction>

namespace sparselens {
namespace {

void askToWriteLattice(LatticeSession& session, QWidget& owner, LatticeFormat format) {
    const auto [name, extension] = latticeFormatNames[std::size_t(format)];
    promptForPath(&owner,
                  {QObject::tr("Export Lattice"), PathKind::NewFile, QString("%1 (*.%2)").arg(name, extension),
                   QString("lattice.") + extension},
                  [format, &session, scene = session.getScene(), diagram = session.getDiagram()](const auto& file) {
                      session.getWorkspace().write(file, [=](Project&, const TaskContext& task) {
                          writeLattice(file, format, scene->analysis, diagram ? *diagram : OrderDiagram(), task);
                      });
                  });
}

void keepLattice(LatticeSession& session) {
    LatticeViewState viewState = session.getViewState();
    viewState.settings.stability = viewState.style.size == NodeSize::Stability;
    const Item* source = viewState.settings.table.empty() ? session.getSource() : nullptr;
    const std::string name = source ? "Lattice of " + source->name : "Cross table";
    session.keep(name, viewState, source ? std::vector{source->id} : std::vector<ItemId>());
}

} // namespace

QList<QAction*> makeLatticeExports(LatticeSession& session, QWidget& owner) {
    QList<QAction*> actions;
    const auto add = [&](const QString& text, const std::function<bool()>& enabled, const std::function<void()>& run) {
        auto* action = actions.emplace_back(new QAction(text, &owner));
        action->setEnabled(false);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        QObject::connect(action, &QAction::triggered, &owner, run);
        QObject::connect(&session, &LatticeSession::stateChanged, action, [=] { action->setEnabled(enabled()); });
        return action;
    };
    const std::function isDrawn = [&] { return session.getDiagram() != nullptr; };
    const std::function hasContext = [&] { return session.getScene() != nullptr; };

    QAction* figure = add(QObject::tr("&Export Figure…"), isDrawn, [&] {
        getExportHandler(owner).promptExport(makeDiagramFigure(*session.getDiagram()), "lattice");
    });
    figure->setIcon(loadIcon("export"));
    figure->setShortcut(QKeySequence("Ctrl+Shift+E"));
    add(QObject::tr("&Copy Figure"), isDrawn, [&] {
        getExportHandler(owner).copy(makeDiagramFigure(*session.getDiagram()),
                                     getExportHandler(owner).getPageSettings("lattice"));
    })->setShortcut(QKeySequence::Copy);
    for (std::size_t i = 0; i < latticeFormatNames.size(); ++i) {
        const auto format = LatticeFormat(i);
        add(QObject::tr("Export as %1…").arg(latticeFormatNames[i].name),
            format < LatticeFormat::Burmeister ? isDrawn : hasContext,
            [&, format] { askToWriteLattice(session, owner, format); });
    }
    add(
        QObject::tr("&Keep in the Project"), [&] { return session.getDiagram() && !session.getViewState().isWalk(); },
        [&] { keepLattice(session); });
    return actions;
}

} // namespace sparselens
