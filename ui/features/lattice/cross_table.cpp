#include "ui/features/lattice/cross_table.h"

#include "ui/features/lattice/cross_table_model.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/tables.h"
#include "ui/widgets/text.h"

#include <QHeaderView>
#include <QInputDialog>
#include <QKeyEvent>
#include <QPainter>

namespace sparselens {
namespace {

/// Vertical headers, so that columns are as narrow as a cross.
class UprightHeader : public QHeaderView {
public:
    UprightHeader() : QHeaderView(Qt::Horizontal) { setSectionsClickable(true); }

    [[nodiscard]] QSize sizeHint() const override {
        int longest = 0;
        for (int section = 0; section < std::min(count(), 300); ++section)
            longest = std::max(longest, fontMetrics().horizontalAdvance(toText(section)));
        return {0, std::min(longest, 8 * fontMetrics().height()) + 10};
    }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override {
        const QVariant background = model()->headerData(section, Qt::Horizontal, Qt::BackgroundRole);
        painter->fillRect(rect, background.isValid() ? background.value<QColor>() : palette().color(QPalette::Window));
        painter->setPen(palette().color(QPalette::Midlight));
        painter->drawLine(rect.topRight(), rect.bottomRight());
        painter->translate(rect.bottomLeft());
        painter->rotate(-90);
        painter->setPen(palette().color(QPalette::WindowText));
        painter->setFont(model()->headerData(section, Qt::Horizontal, Qt::FontRole).value<QFont>());
        painter->drawText(QRect(4, 0, rect.height(), rect.width()), Qt::AlignVCenter,
                          fontMetrics().elidedText(toText(section), Qt::ElideRight, rect.height() - 6));
    }

private:
    [[nodiscard]] QString toText(int section) const { return model()->headerData(section, Qt::Horizontal).toString(); }
};

} // namespace

CrossTable::CrossTable(LatticeSession& session) : session_(session), model_(new CrossTableModel(session, *this)) {
    setHorizontalHeader(new UprightHeader);
    styleTable(*this, tr("Cross table"));
    setModel(model_);
    setSelectionBehavior(SelectItems);
    setAlternatingRowColors(false);
    setShowGrid(true);
    setCornerButtonEnabled(false);
    verticalHeader()->show();
    verticalHeader()->setMaximumWidth(8 * fontMetrics().height());
    verticalHeader()->setTextElideMode(Qt::ElideRight);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        const TableSide side = header == verticalHeader() ? TableSide::Objects : TableSide::Attributes;
        header->setMinimumSectionSize(1);
        header->setDefaultSectionSize(fontMetrics().height() + 4);
        header->setSectionResizeMode(QHeaderView::Fixed);
        connect(header, &QHeaderView::sectionClicked, this,
                [=, this](int index) { selectConceptForName(side, index); });
    }
    connect(&session, &LatticeSession::choiceChanged, this, [this] {
        model_->reloadTable();
        updateGeometries();
        verticalHeader()->viewport()->update();
        if (!hasFocus() && !session_.getSelectedConcepts().empty())
            scrollTo(model_->getFirstSelectedCell());
    });
    connect(this, &QTableView::clicked, this,
            [this](const QModelIndex& cell) { selectConceptForName(TableSide::Objects, cell.row()); });
    connect(this, &QTableView::doubleClicked, this,
            [this](const QModelIndex& cell) { toggleCross(session_, cell.row(), cell.column()); });
    addEditActions();
}

void CrossTable::selectConceptForName(TableSide side, int index) {
    const std::string_view name = getSideNames(model_->getTable(), side)[index];
    const LatticeScene& scene = *session_.getScene();
    session_.choose(side == TableSide::Objects ? scene.findObjectConcept(name) : scene.findAttributeConcept(name));
}

void CrossTable::keyPressEvent(QKeyEvent* event) {
    const QModelIndex cell = currentIndex();
    if (cell.isValid() && (event->key() == Qt::Key_Space || event->key() == Qt::Key_X))
        toggleCross(session_, cell.row(), cell.column());
    else if (cell.isValid() && event->key() == Qt::Key_Return)
        selectConceptForName(TableSide::Objects, cell.row());
    else
        QTableView::keyPressEvent(event);
}

void CrossTable::promptForName(const QString& title, const QString& start,
                               const std::function<void(const std::string&)>& named) {
    auto* dialog = new QInputDialog(this);
    dialog->setWindowTitle(title);
    dialog->setLabelText(tr("Name:"));
    dialog->setTextValue(start);
    connect(dialog, &QInputDialog::textValueSelected, this, [named](const QString& name) {
        if (!name.trimmed().isEmpty())
            named(name.trimmed().toStdString());
    });
    present(dialog);
}

void CrossTable::addSideActions(TableSide side, const QString& noun) {
    const auto current = [=, this] {
        return side == TableSide::Objects ? currentIndex().row() : currentIndex().column();
    };
    const auto add = [=, this](const QString& text, bool needsCell, bool edits, const std::function<void()>& run) {
        QAction* action = addAction(text.arg(noun), this, run);
        const auto update = [=, this] {
            action->setEnabled((!needsCell || currentIndex().isValid()) && (!edits || isTableEditable(session_)));
        };
        connect(selectionModel(), &QItemSelectionModel::currentChanged, action, update);
        connect(&session_, &LatticeSession::stateChanged, action, update);
        update();
    };
    add(tr("Hide or Show %1"), true, false, [=, this] { toggleHidden(session_, side, current()); });
    add(tr("Add %1…"), false, true, [=, this] {
        promptForName(tr("Add %1").arg(noun), {},
                      [=, this](const std::string& name) { addToTable(session_, side, name); });
    });
    add(tr("Rename %1…"), true, true, [=, this] {
        const int index = current();
        const Qt::Orientation header = side == TableSide::Objects ? Qt::Vertical : Qt::Horizontal;
        promptForName(tr("Rename %1").arg(noun), model_->headerData(index, header, Qt::DisplayRole).toString(),
                      [=, this](const std::string& name) { renameInTable(session_, side, index, name); });
    });
    add(tr("Remove %1"), true, true, [=, this] { removeFromTable(session_, side, current()); });
    addAction(QString())->setSeparator(true);
}

void CrossTable::addEditActions() {
    addSideActions(TableSide::Objects, tr("Object"));
    addSideActions(TableSide::Attributes, tr("Attribute"));
    addAction(tr("Show All That Is Hidden"), this, [this] {
        session_.edit(tr("show all"), [](LatticeViewState& viewState) {
            viewState.settings.hiddenObjects.clear();
            viewState.settings.hiddenAttributes.clear();
        });
    });
    addAction(tr("Revert All Changes"), this, [this] {
        session_.edit(tr("revert"),
                      [this](LatticeViewState& viewState) { viewState = session_.getInitialViewState(); });
    });
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

} // namespace sparselens
