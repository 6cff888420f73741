#include "ui/shell/window/inspector.h"

#include "core/project/lineage.h"
#include "ui/shell/window/fact_sheet.h"
#include "ui/widgets/box_layout.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text.h"

#include <QApplication>
#include <QClipboard>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBrowser>

namespace sparselens {
namespace {

constexpr int noteSaveMilliseconds = 400;

QPlainTextEdit* makeTextBox(const QString& id, const QString& name, int lines) {
    auto* box = new QPlainTextEdit;
    box->setObjectName(id);
    box->setAccessibleName(name);
    box->setTabChangesFocus(true);
    box->setAcceptDrops(false);
    box->setFixedHeight(lines * box->fontMetrics().lineSpacing() + 12);
    return box;
}

} // namespace

Inspector::Inspector(Workbench& workbench)
    : workbench_(workbench), name_(makePlainLabel({}, TextRole::Title)), detectedProperties_(new QTextBrowser),
      editors_(new QWidget), note_(makeTextBox("note", tr("Note"), 3)),
      command_(makeTextBox("command", tr("Command"), 6)) {
    // A QLabel would repeat its markup layout many times whenever a panel moves.
    detectedProperties_->setAccessibleName(tr("Facts"));
    detectedProperties_->setOpenLinks(false);
    detectedProperties_->setFrameShape(NoFrame);
    detectedProperties_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    detectedProperties_->setMinimumHeight(10 * fontMetrics().height());
    detectedProperties_->viewport()->setAutoFillBackground(false);
    detectedProperties_->document()->setDocumentMargin(0);
    note_->setPlaceholderText(tr("Why you made it, what you saw"));
    command_->setReadOnly(true);
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF() * 0.9);
    command_->setFont(fixed);
    auto* copy = new QPushButton(tr("Copy Command"));

    QBoxLayout* lower = makeColumnLayout({makePlainLabel(tr("Note"), TextRole::Heading), note_,
                                          makePlainLabel(tr("Command that repeats it"), TextRole::Heading), command_},
                                         editors_);
    lower->setContentsMargins(0, 4, 0, 0);
    lower->addWidget(copy, 0, Qt::AlignRight);

    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    name_->setMinimumWidth(1);
    editors_->setMinimumWidth(1);
    layout->addWidget(name_);
    layout->addWidget(detectedProperties_, 1);
    layout->addWidget(editors_);
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    Workspace& workspace = workbench.getWorkspace();
    noteTimer_.setInterval(noteSaveMilliseconds);
    connect(&noteTimer_, &QTimer::timeout, this, &Inspector::saveNote);
    connect(note_, &QPlainTextEdit::textChanged, this, [this] {
        if (!noteTimer_.isActive())
            noteTimer_.start();
    });
    connect(&workspace, &Workspace::aboutToLeaveProject, this, &Inspector::saveNote);
    connect(&workspace, &Workspace::catalogueChanged, this, &Inspector::showItem);
    connect(&workspace, &Workspace::filesChanged, this, &Inspector::showItem);
    connect(&workspace.getSelection(), &Selection::itemsChanged, this, &Inspector::showItem);
    connect(copy, &QPushButton::clicked, this, [this] { QApplication::clipboard()->setText(command_->toPlainText()); });
    connect(
        detectedProperties_, &QTextBrowser::anchorClicked, this,
        [this, &workspace](const QUrl& link) {
            const QString target = link.toString();
            target == "locate" ? workbench_.makeActionButton("locate", {}).run()
                               : workspace.getSelection().setItem(target.toLongLong());
        },
        Qt::QueuedConnection);
    showItem();
}

void Inspector::changeEvent(QEvent* event) {
    QScrollArea::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        showItem();
}

void Inspector::showItem() {
    const Item* item = workbench_.getWorkspace().getSelectedItem();
    showNote(item);
    editors_->setVisible(item != nullptr);
    name_->setVisible(item != nullptr);
    if (!item) {
        showDetails(tr("Select an item to see where it came from."));
        return;
    }
    name_->setText(toQString(item->name));
    showDetails(formatItemProperties(workbench_, *item, palette()));
    QString command;
    try {
        command = toQString(formatRepeatCommands(workbench_.getWorkspace().getCatalogue(), item->id));
    } catch (const std::exception& error) {
        command = "# " + toQString(error.what());
    }
    if (command != command_->toPlainText())
        command_->setPlainText(command);
}

void Inspector::showDetails(const QString& markup) {
    // Unchanged content keeps its scroll position.
    if (std::exchange(markup_, markup) != markup)
        detectedProperties_->setHtml(markup);
}

void Inspector::showNote(const Item* item) {
    // While an item stays selected, the editor's text is newer than the project's.
    if (const ItemId id = item ? item->id : 0; id != noteItem_) {
        saveNote();
        noteItem_ = id;
        note_->setPlainText(item ? toQString(item->note) : QString());
        noteTimer_.stop();
    }
}

void Inspector::saveNote() {
    if (!noteTimer_.isActive())
        return;
    noteTimer_.stop();
    workbench_.getWorkspace().change(
        tr("The note could not be saved."),
        [id = noteItem_, text = note_->toPlainText().toStdString()](Project& project) { project.setNote(id, text); });
}

} // namespace sparselens
