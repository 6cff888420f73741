#include "ui/features/lattice/lattice_view.h"

#include "core/base/text.h"
#include "ui/features/lattice/concept_panel.h"
#include "ui/features/lattice/cross_table.h"
#include "ui/features/lattice/implication_list.h"
#include "ui/features/lattice/lattice_canvas.h"
#include "ui/features/lattice/lattice_exports.h"
#include "ui/features/lattice/lattice_sliders.h"
#include "ui/features/lattice/lattice_word_bar.h"
#include "ui/shell/views/form_state.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QActionGroup>
#include <QLineEdit>
#include <QMainWindow>
#include <QShortcut>
#include <QSplitter>
#include <QTabWidget>
#include <QToolButton>

namespace sparselens {
namespace {

QToolButton* makeLatticeMenuButton(const QString& text, const QList<QAction*>& actions) {
    auto* button = new QToolButton;
    button->setText(text + ' ');
    button->setAccessibleName(text);
    button->setPopupMode(QToolButton::InstantPopup);
    button->addActions(actions);
    return button;
}

QString makeSummary(const LatticeScene& scene, const LatticeSettings& settings) {
    const CaptionedContext& input = scene.analysis.input;
    std::string text = formatCount(input.context.objects.size(), input.isOfModel ? "word" : "object") + " × " +
                       formatCount(input.context.attributes.size(), input.isOfModel ? "dimension" : "attribute");
    if (scene.diagram) {
        text += scene.isWalk ? ": walking " : scene.analysis.isAocPoset ? ": an AOC-poset of " : ": ";
        text += formatCount(scene.getLattice().size(), "concept");
    }
    text += '.';
    if (input.topK) {
        text += " Each word keeps only its " + formatCount(*input.topK, "largest value");
        text += settings.aboutConcepts ? ", for about " + formatCount(*settings.aboutConcepts, "concept") + '.' : ".";
    }
    for (const Warning& warning : input.warnings)
        text += " Note: " + warning.getMessage() + '.';
    return toQString(text);
}

QString getLegend(const OrderDiagram& diagram, const FigureStyle& style) {
    const auto entry = [](const char* sign, const QColor& colour, const std::string& key) {
        return key.empty() ? QString()
                           : QString("<span style='white-space:nowrap'><font color='%1'>%2</font> %3</span> &nbsp; ")
                                 .arg(colour.name(), sign, toQString(key));
    };
    return entry("◓", style.getSeriesColour(sparseColour), diagram.aboveKey) + entry("◒", style.ink, diagram.belowKey) +
           entry("○", style.ink, diagram.sizeKey);
}

} // namespace

LatticeView::LatticeView(Workbench& workbench, LatticeSession& session)
    : workbench_(workbench), session_(session), canvas_(new LatticeCanvas(session)),
      diagramState_(new EmptyState(canvas_)), words_(new LatticeWordBar(workbench, session)), search_(new QLineEdit),
      summary_(makePlainLabel()), legend_(makePlainLabel({}, TextRole::Muted)) {
    legend_->setTextFormat(Qt::RichText);
    auto* drawing = new QWidget;
    makeColumnLayout({makeDiagramBar(), {diagramState_, 1}, legend_}, drawing, Margins::None);
    auto* halves = new QSplitter;
    halves->setHandleWidth(9);
    halves->addWidget(drawing);
    halves->addWidget(makeSide());
    halves->setCollapsible(0, false);
    halves->setSizes({7000, 3000});

    auto* content = new QWidget;
    makeColumnLayout({new LatticeSliders(session), {halves, 1}, summary_}, content, Margins::None);
    state_ = new EmptyState(content);
    makeColumnLayout({words_, {state_, 1}}, this);

    slowTimer_.setSingleShot(true);
    slowTimer_.setInterval(600);
    connect(&slowTimer_, &QTimer::timeout, this, [this] {
        (session_.getScene() ? diagramState_ : state_)->showMessage({}, tr("Finding concepts…"), {{tr("Stop"), [this] {
                                                                                                       session_.stop();
                                                                                                   }}});
    });
    connect(&session, &LatticeSession::stateChanged, this, &LatticeView::showState);
    connect(&workbench.getComparison(), &Comparison::changed, this, &LatticeView::showState);
    showState();
}

void LatticeView::showEvent(QShowEvent* /*event*/) {
    session_.setActive(true);
}

void LatticeView::hideEvent(QHideEvent* /*event*/) {
    session_.setActive(false);
}

QList<QAction*> LatticeView::makeStyleActions() {
    QList<QAction*> actions;
    const auto addOption = [&](const QString& text, const std::function<bool(const LatticeViewState&)>& isOn,
                               const LatticeSession::Change& change) {
        auto* action = actions.emplace_back(new QAction(text, this));
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [=, this] { session_.edit(tr("lattice view"), change); });
        connect(&session_, &LatticeSession::stateChanged, action,
                [=, this] { action->setChecked(isOn(session_.getViewState())); });
        return action;
    };
    const auto addChoices = [&](const QStringList& texts, auto field) {
        auto* group = new QActionGroup(this);
        for (int i = 0; i < texts.size(); ++i) {
            const auto value = std::remove_cvref_t<decltype(DiagramStyle().*field)>(i);
            group->addAction(addOption(
                texts[i], [=](const LatticeViewState& viewState) { return viewState.style.*field == value; },
                [=](LatticeViewState& viewState) { viewState.style.*field = value; }));
        }
        actions.emplace_back(new QAction(this))->setSeparator(true);
    };
    addChoices({tr("Reduced Labels"), tr("Full Labels")}, &DiagramStyle::fullLabels);
    addChoices({tr("Equal Sizes"), tr("Size by Support"), tr("Size by Stability")}, &DiagramStyle::size);
    addOption(
        tr("Only Labelled Concepts (AOC-Poset)"),
        [](const LatticeViewState& viewState) { return viewState.settings.aocPoset; },
        [](LatticeViewState& viewState) { viewState.settings.aocPoset = !viewState.settings.aocPoset; });
    connect(actions.emplace_back(new QAction(tr("Put Dragged Nodes Back"), this)), &QAction::triggered, this,
            [this] { session_.edit(tr("layout"), [](LatticeViewState& viewState) { viewState.arrangement = {}; }); });
    QAction* endWalk = actions.emplace_back(new QAction(tr("End the Walk"), this));
    connect(&session_, &LatticeSession::stateChanged, endWalk,
            [=, this] { endWalk->setEnabled(session_.getViewState().isWalk()); });
    connect(endWalk, &QAction::triggered, this, [this] {
        session_.edit(tr("walk"),
                      [](LatticeViewState& viewState) { viewState = {viewState.settings, viewState.style}; });
    });
    return actions;
}

QBoxLayout* LatticeView::makeDiagramBar() {
    search_->setAccessibleName(tr("Find in the lattice"));
    search_->setPlaceholderText(tr("Find an object or attribute (Ctrl+F)"));
    search_->setClearButtonEnabled(true);
    search_->setAcceptDrops(false);
    connect(search_, &QLineEdit::returnPressed, this, &LatticeView::findNext);
    (new FormState(workbench_.getWorkspace(), "lattice_search", this))->bindField("text", search_);
    new QShortcut(QKeySequence::Find, this, [this] { search_->setFocus(Qt::ShortcutFocusReason); });
    auto* fit = new QToolButton;
    fit->setText(tr("Zoom to Fit"));
    fit->setToolTip(tr("Show the whole diagram (0). Drag to pan, and scroll to zoom."));
    connect(fit, &QToolButton::clicked, canvas_, &LatticeCanvas::fit);
    const QList<QAction*> exports = makeLatticeExports(session_, *this);
    canvas_->addActions(exports);
    addAction(exports.front()); // Its shortcut then works anywhere in the tab.
    canvas_->setContextMenuPolicy(Qt::ActionsContextMenu);
    QBoxLayout* row = makeRowLayout({{search_, 1},
                                     fit,
                                     makeLatticeMenuButton(tr("Show"), makeStyleActions()),
                                     makeLatticeMenuButton(tr("Export"), exports)});
    return row;
}

QWidget* LatticeView::makeSide() {
    auto* table = new CrossTable(session_);
    auto* tabs = new QTabWidget;
    tabs->setAccessibleName(tr("Beside the lattice"));
    tabs->setDocumentMode(true);
    tabs->addTab(table, tr("Table"));
    tabs->addTab(new ImplicationList(session_), tr("Implications"));
    QToolButton* edit = makeLatticeMenuButton(tr("Edit"), table->actions());
    edit->setToolTip(tr("Edit the table. A double click or Space sets or clears a cross."));
    tabs->setCornerWidget(edit);
    auto* side = new QSplitter(Qt::Vertical);
    side->addWidget(tabs);
    side->addWidget(new ConceptPanel(session_));
    side->setSizes({5800, 4200});
    return side;
}

void LatticeView::findNext() {
    const ScenePtr scene = session_.getScene();
    const QString text = search_->text().trimmed();
    if (!scene || text.isEmpty())
        return;
    const FormalContext& context = scene->analysis.input.context;
    if (const auto object = context.objects.find(text.toStdString());
        object && (scene->isWalk || !scene->diagram) && !scene->findConceptWithIntent(context.rows[*object])) {
        session_.navigateTo(text.toStdString());
        return;
    }
    const std::vector<std::uint32_t> found = scene->findMatchingConcepts(text);
    if (found.empty()) {
        emit session_.getWorkspace().noted(tr("Nothing in the diagram is called “%1”").arg(text));
        return;
    }
    const auto last = session_.getSelectedConcepts().empty()
                          ? found.end()
                          : std::ranges::find(found, session_.getSelectedConcepts().back());
    const std::uint32_t next = found.end() - last > 1 ? last[1] : found.front();
    session_.choose(next);
    canvas_->reveal(next);
}

void LatticeView::showState() {
    setFocusProxy(session_.isBlank() ? words_ : canvas_);
    if (session_.isBusy()) {
        if (!slowTimer_.isActive())
            slowTimer_.start();
        if (!session_.getScene())
            state_->showMessage({}, tr("Finding concepts…"));
        return;
    }
    slowTimer_.stop();
    const ScenePtr& scene = session_.getScene();
    if (!scene) {
        showWhatIsNeeded();
        return;
    }
    state_->showContent();
    summary_->setText(makeSummary(*scene, session_.getViewState().settings));
    legend_->setText(scene->diagram ? getLegend(*scene->diagram, FigureStyle::onScreen(palette(), font())) : "");
    scene->diagram ? diagramState_->showContent() : showTooLarge();
}

void LatticeView::showWhatIsNeeded() {
    const ActionButton open = workbench_.makeActionButton("open-context", tr("Open a Context…"));
    const ActionButton type = workbench_.makeActionButton("new-context", tr("New Cross Table"));
    if (!session_.getError().isEmpty()) {
        state_->showMessage(tr("There is no lattice"), session_.getError(),
                            {{tr("Try Again"), [this] { session_.preview([](LatticeViewState&) {}); }},
                             {tr("Undo"), [this] { session_.getWorkspace().undoStack().undo(); }}});
    } else if (workbench_.getComparison().getSparseLoader().getItem()) {
        state_->showMessage(
            tr("Choose words for a concept lattice"),
            tr("Words are its objects, and the dimensions that they use its attributes. Type some "
               "above, or select words or a dimension in another tab and use the buttons."),
            {workbench_.makeActionButton("lattice-dimension", tr("Draw a Dimension's Top Words")), open, type});
    } else {
        std::vector offers{open, type};
        if (workbench_.getComparison().getDenseLoader().getItem())
            offers.insert(offers.begin(), workbench_.makeActionButton("quick-fit", tr("Fit 200 Sparse Dimensions")));
        state_->showMessage(tr("A concept lattice needs a sparse model or a context"),
                            tr("A context is a table of which object has which attribute."), offers);
    }
}

void LatticeView::showTooLarge() {
    const std::size_t support = session_.getScene()->fittingSupport;
    const auto makeActionButton = [this](const QString& text, const LatticeSession::Change& change) {
        return ActionButton{text, [=, this] { session_.edit(tr("smaller lattice"), change); }};
    };
    diagramState_->showMessage(
        tr("This lattice has more than %L1 concepts").arg(maxDrawnConcepts),
        tr("Draw those with many objects, or walk it from the top or from an object that you find above."),
        {makeActionButton(tr("Support ≥ %L1").arg(support),
                          [=](LatticeViewState& viewState) { viewState.settings.minSupport = support; }),
         makeActionButton(tr("Walk from the Top"),
                          [](LatticeViewState& viewState) { viewState.walkedIntents.emplace_back(); })});
}

} // namespace sparselens
