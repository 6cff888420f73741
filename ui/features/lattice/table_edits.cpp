#include "ui/features/lattice/table_edits.h"

#include "core/io/contexts/write_context.h"

namespace sparselens {
namespace {

Lexicon& getEditedNames(FormalContext& context, TableSide side) {
    return side == TableSide::Objects ? context.objects : context.attributes;
}

void editTable(LatticeSession& session, const QString& title, const std::function<void(FormalContext&)>& change) {
    if (!isTableEditable(session))
        return;
    const CaptionedContext& visibleTable = session.getScene()->prepared->whole;
    session.edit(title, [&](LatticeViewState& viewState) {
        LatticeSettings& settings = viewState.settings;
        // The view state may be some edits ahead of the scene.
        FormalContext table =
            settings.table.empty() ? visibleTable.makeStandaloneContext() : parseBurmeister({}, settings.table);
        if (table.objects.size() != visibleTable.context.objects.size() ||
            table.attributes.size() != visibleTable.context.attributes.size())
            return;
        for (std::string& hidden : settings.hiddenAttributes) {
            if (const auto attribute = visibleTable.context.attributes.findExactly(hidden))
                hidden = table.attributes[*attribute];
        }
        change(table);
        settings = {.table = formatBurmeister(table),
                    .hiddenObjects = settings.hiddenObjects,
                    .hiddenAttributes = settings.hiddenAttributes,
                    .minSupport = settings.minSupport,
                    .aocPoset = settings.aocPoset};
    });
}

} // namespace

bool isTableEditable(const LatticeSession& session) {
    if (!session.getScene())
        return false;
    const FormalContext& table = session.getScene()->prepared->whole.context;
    return table.objects.size() * table.attributes.size() <= maxEditedCells;
}

void toggleCross(LatticeSession& session, std::uint32_t object, std::uint32_t attribute) {
    editTable(session, QObject::tr("cross"), [&](FormalContext& table) {
        const IndexSet cross{attribute};
        const IndexSet toggled = table.has(object, attribute) ? computeDifference(table.rows[object], cross)
                                                              : computeUnion(table.rows[object], cross);
        IndexLists rows;
        for (std::size_t row = 0; row < table.rows.size(); ++row)
            rows.append(row == object ? toggled : table.rows[row]);
        table.rows = std::move(rows);
    });
}

void addToTable(LatticeSession& session, TableSide side, const std::string& name) {
    editTable(session, QObject::tr("add"), [&](FormalContext& table) {
        getEditedNames(table, side).append(name);
        if (side == TableSide::Objects)
            table.rows.endList();
    });
}

void renameInTable(LatticeSession& session, TableSide side, std::uint32_t index, const std::string& name) {
    editTable(session, QObject::tr("rename"), [&](FormalContext& table) {
        const Lexicon old = std::exchange(getEditedNames(table, side), {});
        for (std::size_t i = 0; i < old.size(); ++i)
            getEditedNames(table, side).append(i == index ? name : old[i]);
    });
}

void removeFromTable(LatticeSession& session, TableSide side, std::uint32_t index) {
    editTable(session, QObject::tr("remove"), [&](FormalContext& table) {
        IndexSet objects = makeIndexRange(table.objects.size());
        IndexSet attributes = makeIndexRange(table.attributes.size());
        std::erase(side == TableSide::Objects ? objects : attributes, index);
        table = table.select(objects, attributes);
    });
}

void toggleHidden(LatticeSession& session, TableSide side, std::uint32_t index) {
    const std::string name(getSideNames(session.getScene()->prepared->whole.context, side)[index]);
    session.edit(QObject::tr("hide"), [&](LatticeViewState& viewState) {
        auto& hidden =
            side == TableSide::Objects ? viewState.settings.hiddenObjects : viewState.settings.hiddenAttributes;
        if (std::erase(hidden, name) == 0)
            hidden.push_back(name);
    });
}

} // namespace sparselens
