#include "ui/features/meaning/label_transfer.h"

#include "core/base/text.h"
#include "core/eval/diagnostics/carry_over.h"
#include "core/inspect/dimensions.h"
#include "core/io/annotation_file.h"
#include "core/io/bytes/output.h"
#include "core/io/hash.h"
#include "ui/shell/workspace/edits.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

namespace sparselens {

namespace {

/// In the project's state: the hash of each table of labels that it exported, by path.
constexpr const char* exportedLabelsKey = "exported_labels";

void exportLabels(Project& project, const Space& space, const std::filesystem::path& file) {
    const std::string table = formatAnnotationsCsv(project.getItem(space.item).annotations,
                                                   listTopWordTexts(space.getVectors(), annotatedTopWords));
    // An unmodified export contains no labels that the project has not stored.
    Json hashes = project.getState()[exportedLabelsKey];
    Json& hash = hashes[sanitizeUtf8(file.string())];
    if (std::filesystem::is_regular_file(file) && hash != computeFileHash(file))
        checkAnnotationsPreserved(file, table);
    writeFile(file, table);
    hash = computeHash(table);
    project.setViewState(exportedLabelsKey, hashes);
}

} // namespace

void promptLabelExport(QWidget* parent, Workspace& workspace, const SpacePtr& space) {
    promptForPath(parent, {QObject::tr("Export Labels"), PathKind::NewFile, "CSV (*.csv)", "labels.csv"},
                  [space, &workspace](const std::filesystem::path& file) {
                      workspace.write(
                          file, [=](Project& project, const TaskContext&) { exportLabels(project, *space, file); });
                  });
}

void promptLabelImport(QWidget* parent, Workspace& workspace, const SpacePtr& space) {
    const auto use = [id = space->item, &workspace](const Annotations& read) {
        annotateDimensions(workspace, id, QObject::tr("import of labels"), [read](Annotations& all) {
            for (const auto& [dimension, annotation] : read)
                all[dimension] = annotation;
        });
        emit workspace.noted(
            QObject::tr("Imported the labels of %1").arg(toQString(formatCount(read.size(), "dimension"))));
    };
    promptForPath(parent, {QObject::tr("Import Labels")}, [=, &workspace](const std::filesystem::path& file) {
        const auto read = [=](Project&, const TaskContext& task) {
            return readAnnotations(file, listTopWordTexts(space->getVectors(), annotatedTopWords), task);
        };
        workspace.runJob(QObject::tr("Importing labels"), read, use);
    });
}

void transferLabels(Workspace& workspace, ItemId from, const SpacePtr& space) {
    const Annotations source = workspace.getItem(from)->annotations;
    workspace.runJob(
        QObject::tr("Carrying labels over"),
        [=](Project& project, const TaskContext& task) {
            return transferAnnotations(source, *project.getResult(from, task)->vectors, space->getVectors(),
                                       dimensionMatchThreshold, task);
        },
        [id = space->item, count = source.size(), &workspace](const Annotations& carried) {
            annotateDimensions(workspace, id, QObject::tr("carrying over"),
                               [carried](Annotations& all) { all.insert(carried.begin(), carried.end()); });
            emit workspace.noted(QObject::tr("%1 of %2 have a match with r ≥ %3")
                                     .arg(carried.size())
                                     .arg(toQString(formatCount(count, "labelled dimension")))
                                     .arg(dimensionMatchThreshold));
        });
}

} // namespace sparselens
