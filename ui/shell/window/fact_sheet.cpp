#include "ui/shell/window/fact_sheet.h"

#include "core/steps/common/input_identity.h"
#include "core/steps/common/vector_results.h"
#include "core/steps/match/match_step.h"
#include "core/steps/registry.h"
#include "ui/shell/workspace/item_text.h"
#include "ui/widgets/text.h"

#include <QDateTime>
#include <QPalette>

namespace sparselens {
namespace {

constexpr std::size_t visibleWarnings = 20;
constexpr std::size_t visibleFiles = 3;

/// Sections of named values, as the markup of one label. All input text is escaped.
class FactSheet {
public:
    explicit FactSheet(const QPalette& palette)
        : muted_(palette.color(QPalette::PlaceholderText).name(QColor::HexArgb)) {}

    void addHeading(const QString& text) {
        pending_ = "<tr><td colspan=2 style='padding-top:10px'><b>" + text + "</b></td></tr>";
    }
    void addLine(const QString& text) { add("<td colspan=2>" + makeBreakable(text) + "</td>"); }
    void addLink(const QString& target, const QString& text) {
        add("<td colspan=2><a href='" + target + "'>" + makeBreakable(text) + "</a></td>");
    }
    void addValues(const NamedValues& values) {
        for (const auto& [name, value] : values) {
            add("<td width=50% style='color:" + muted_ + "'>" + makeBreakable(name) + "</td><td>" +
                makeBreakable(value) + "</td>");
        }
    }
    [[nodiscard]] QString formatMarkup() const {
        return "<table width=100% cellspacing=0 cellpadding=1>" + rows_ + "</table>";
    }

private:
    /// Paths and hashes have no spaces to wrap at.
    static QString makeBreakable(QString text) {
        static const QRegularExpression longRun(R"(([/_]|[^\s/_]{14})(?=\S))");
        return text.replace(longRun, "\\1\u200b").toHtmlEscaped();
    }
    /// A heading is displayed only for a non-empty section.
    void add(const QString& cells) { rows_ += std::exchange(pending_, {}) + "<tr>" + cells + "</tr>"; }

    QString muted_;
    QString pending_;
    QString rows_;
};

/// Without internal parameters, and without paths, which have their own section.
Json getVisibleSettings(const Step& step) {
    Json settings = step.settings;
    if (const StepDescriptor* kind = findStepKind(step.kind); kind && settings.is_object()) {
        for (const Parameter& parameter : kind->parameters) {
            if (parameter.isInternal || parameter.type == ParameterType::Path)
                settings.erase(parameter.key);
        }
    }
    return settings;
}

/// The rest of an analysis is in its own view.
Json makeHeadlines(const Json& report) {
    Json headlines;
    for (const auto& entry : report.items()) {
        if (entry.value().is_primitive())
            headlines[entry.key()] = entry.value();
    }
    return headlines;
}

void addFiles(FactSheet& sheet, const Workspace& workspace, const Item& item) {
    sheet.addHeading(QObject::tr("Files"));
    std::size_t skipped = 0;
    for (std::size_t i = 0; const FileReference& file : item.files) {
        const FileStatus status = workspace.getFileStatus(file);
        if (i++ >= visibleFiles && status == FileStatus::Unchanged) {
            ++skipped;
            continue;
        }
        sheet.addLine(toDisplayPath(file.path));
        if (status != FileStatus::Unchanged) {
            sheet.addLink("locate", status == FileStatus::Missing ? QObject::tr("It is no longer there. Locate…")
                                                                  : QObject::tr("It has changed since. Locate…"));
        }
    }
    if (skipped > 0)
        sheet.addLine(QObject::tr("and %1 more").arg(skipped));
    if (item.hasVectors() && !item.files.empty()) {
        sheet.addValues({{QObject::tr("Stored as"),
                          item.metadata->embedded ? QObject::tr("a copy") : QObject::tr("path and hash")}});
    }
}

void addMetadata(FactSheet& sheet, const Item& item) {
    const ResultMetadata& metadata = *item.metadata;
    sheet.addHeading(QObject::tr("Warnings"));
    for (std::size_t i = 0; i < std::min(metadata.warnings.size(), visibleWarnings); ++i)
        sheet.addLine("• " + toQString(metadata.warnings[i].getMessage()));
    if (metadata.warnings.size() > visibleWarnings)
        sheet.addLine(QObject::tr("and %1 more").arg(metadata.warnings.size() - visibleWarnings));

    sheet.addHeading(hasSeveralModels(metadata.report) && item.step.kind != matchKind.name
                         ? QObject::tr("Result of the first model")
                         : QObject::tr("Result"));
    sheet.addValues(
        makeNamedValues(item.hasVectors() ? selectVectorsDetails(metadata.report) : makeHeadlines(metadata.report)));
    sheet.addValues({{QObject::tr("Took"), formatDuration(metadata.seconds)},
                     {QObject::tr("Added"), QDateTime::fromSecsSinceEpoch(item.created).toString("d MMM yyyy, HH:mm")},
                     {QObject::tr("By release"), toQString(metadata.release)}});
}

} // namespace

QString formatItemProperties(Workbench& workbench, const Item& item, const QPalette& palette) {
    const Workspace& workspace = workbench.getWorkspace();
    FactSheet sheet(palette);
    sheet.addLine(workbench.getKind(item).title);
    if (item.hasVectors())
        sheet.addLine(getShape(item));
    if (!item.damage.empty())
        sheet.addLine(QObject::tr("Damaged: %1").arg(toQString(item.damage)));
    else if (!item.metadata)
        sheet.addLine(workspace.isRunning(item.id) ? QObject::tr("Running or waiting") : QObject::tr("Not finished"));

    sheet.addHeading(QObject::tr("Made from"));
    for (const ItemId input : item.inputs)
        sheet.addLink(QString::number(input), toQString(workspace.getItem(input)->name));
    addFiles(sheet, workspace, item);
    sheet.addHeading(QObject::tr("Settings"));
    sheet.addValues(makeNamedValues(getVisibleSettings(item.step)));
    if (item.metadata)
        addMetadata(sheet, item);
    return sheet.formatMarkup();
}

} // namespace sparselens
