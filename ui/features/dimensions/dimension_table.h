#pragma once

#include "ui/shell/workspace/comparison.h"

#include <QSortFilterProxyModel>

namespace sparselens {

/// One row for each dimension of a space. Labels can be edited.
class DimensionTable : public QAbstractTableModel {
    Q_OBJECT
public:
    /// One column of coherence for each view follows these. Modality is that of a joint model.
    enum Column { Number, Label, TopWords, ActiveWords, Peak, Reproducibility, Modality, FirstCoherence };
    static constexpr int sortRole = Qt::UserRole;

    DimensionTable(Workspace& workspace, QObject* parent);

    void setSpace(SpacePtr space);
    void setCoherence(ViewCoherence coherence);
    [[nodiscard]] const SpacePtr& getSpace() const { return space_; }
    [[nodiscard]] const ViewCoherence& getCoherence() const { return coherence_; }
    /// Whether the project has a test of this model's stability.
    [[nodiscard]] bool hasReproducibility() const { return !reproducibility_.empty(); }
    /// Whether `text` is the dimension's number, or part of its label, tags, note or top words.
    [[nodiscard]] bool matches(std::size_t dimension, const QString& text) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    void readCatalogue();
    [[nodiscard]] QString getAnnotationText(std::size_t dimension) const;
    [[nodiscard]] QVariant getValueAt(std::size_t dimension, int column) const;

    Workspace& workspace_;
    SpacePtr space_;
    std::vector<QString> branches_; ///< By dimension: its tree branch prefix, if there are trees.
    ViewCoherence coherence_;
    std::vector<std::string> modalities_;
    std::vector<double> reproducibility_;
    Annotations annotations_;
};

/// Sorts a DimensionTable, and keeps the rows that match a text.
class DimensionFilter : public QSortFilterProxyModel {
public:
    explicit DimensionFilter(DimensionTable& table);

    void setText(const QString& text);

protected:
    [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override;

private:
    DimensionTable& table_;
    QString text_;
};

} // namespace sparselens
