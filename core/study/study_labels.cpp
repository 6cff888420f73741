#include "core/study/study_labels.h"

#include "core/base/text.h"
#include "core/eval/diagnostics/carry_over.h"
#include "core/io/members.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

namespace sparselens {
namespace {

bool hasLabel(const Item& item, std::size_t dimension, const std::string& label) {
    return item.labels.contains(dimension) && item.labels.at(dimension) == label;
}

/// The oldest of the earlier results of a step that a label was written for, or null.
const Item* findLabelledItem(const StudyStep& step, std::size_t dimension, const Study& study,
                             const Catalogue& earlier) {
    for (const auto& [id, other] : earlier) {
        if (!other.hasVectors() || dimension >= other.metadata->dimensions)
            continue;
        // An item whose name the study no longer has may be of a renamed step.
        const bool isOfStep =
            other.name == step.name ||
            (other.step.kind == step.step.kind && !std::ranges::contains(study.steps, other.name, &StudyStep::name));
        if (step.labelledHash.empty() ? isOfStep && hasLabel(other, dimension, step.labels.at(dimension))
                                      : other.metadata->contentHash == step.labelledHash)
            return &other;
    }
    return nullptr;
}

/// Empty if the two cannot be matched, as when they share too few rows.
Annotations matchLabels(Project& project, ItemId from, ItemId to, const Annotations& labels, const TaskContext& task) {
    try {
        return transferAnnotations(labels, *project.getResult(from, task)->vectors,
                                   *project.getResult(to, task)->vectors, dimensionMatchThreshold, task);
    } catch (const Error&) {
        return {};
    }
}

} // namespace

std::vector<std::string> assignStudyLabels(Project& project, const Item& item, bool isNew, const StudyStep& step,
                                           const Study& study, const Catalogue& earlier, const TaskContext& task) {
    const std::string& hash = item.metadata.value().contentHash;
    std::map<ItemId, Annotations> labelsBySource;
    std::vector<std::string> unassigned;
    bool hasUnverified = false;
    for (const auto& [dimension, label] : step.labels) {
        if (hasLabel(item, dimension, label))
            continue;
        const Item* source = findLabelledItem(step, dimension, study, earlier);
        const std::string& labelledHash = source ? source->metadata->contentHash : step.labelledHash;
        if (labelledHash.empty() || labelledHash == hash) {
            project.setLabel(item.id, dimension, label);
            hasUnverified |= labelledHash.empty() && isNew && item.isModel();
        } else if (!source) {
            unassigned.push_back(quote(label));
        } else if (!std::ranges::contains(item.labels | std::views::values, label)) {
            labelsBySource[source->id][dimension].label = label;
        }
    }

    for (const auto& [source, labels] : labelsBySource) {
        // With labels of its own, the source stays in the project.
        for (const auto& [dimension, annotation] : labels)
            project.setLabel(source, dimension, annotation.label);
        for (const auto& [dimension, annotation] : matchLabels(project, source, item.id, labels, task)) {
            if (!project.getItem(item.id).labels.contains(dimension))
                project.setLabel(item.id, dimension, annotation.label);
        }
        const Item labelled = project.getItem(item.id);
        for (const auto& [dimension, annotation] : labels) {
            if (!std::ranges::contains(labelled.labels | std::views::values, annotation.label))
                unassigned.push_back(quote(annotation.label));
        }
    }

    std::vector<std::string> warnings;
    if (!unassigned.empty()) {
        warnings.push_back(
            fmt::format("not assigned, since they describe another model and no dimension was matched to theirs: {}",
                        fmt::join(unassigned, ", ")));
    }
    if (hasUnverified) {
        warnings.push_back(fmt::format("dimension_labels were assigned by number to a new model; check them, then add "
                                       "dimension_labels_for = \"{}\" to bind them to it",
                                       hash));
    }
    return warnings;
}

} // namespace sparselens
