#pragma once

#include "core/eval/label_suggestions.h"
#include "ui/shell/workspace/space.h"

#include <QAbstractTableModel>

namespace sparselens {

/// One row for each dimension of a space, with its annotations and the labels suggested by norms.
class AnnotationTable : public QAbstractTableModel {
public:
    enum Column { Number, Label, TopWords, Suggestion, Correlation, Tags, Note, ColumnCount };

    AnnotationTable(Workspace& workspace, QObject* parent);

    /// Changing the space clears the suggestions.
    void show(const SpacePtr& space, const Annotations& annotations);
    void setSuggestions(LabelSuggestions suggestions);
    [[nodiscard]] const SpacePtr& getSpace() const { return space_; }
    [[nodiscard]] const LabelSuggestions& getSuggestions() const { return suggestions_; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    /// The edit role is also the one to sort and filter by.
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    [[nodiscard]] QVariant getValueAt(std::size_t dimension, int column) const;
    [[nodiscard]] std::span<const LabelSuggestion> getLabelSuggestions(std::size_t dimension) const;

    Workspace& workspace_;
    SpacePtr space_;
    Annotations annotations_;
    LabelSuggestions suggestions_;
};

} // namespace sparselens
