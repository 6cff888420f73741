#pragma once

#include "core/figure/figure.h"

#include <QObject>

#include <cstdint>

namespace sparselens {

using ItemId = std::int64_t;

struct DimensionRef {
    ItemId item = 0; ///< 0 for none.
    std::size_t index = 0;

    bool operator==(const DimensionRef&) const = default;
};

/// The selection shared by all views. Words are identified by label, so they persist across models.
class Selection : public QObject {
    Q_OBJECT
public:
    /// The first of getItems(), or 0.
    [[nodiscard]] ItemId getItem() const { return items_.empty() ? 0 : items_.front(); }
    [[nodiscard]] const std::vector<ItemId>& getItems() const { return items_; }
    [[nodiscard]] const std::vector<std::string>& getWords() const { return words_; }
    [[nodiscard]] DimensionRef getDimension() const { return dimension_; }
    /// Incremented on every change.
    [[nodiscard]] std::size_t getRevision() const { return revision_; }

    void setItem(ItemId item);
    void setItems(std::vector<ItemId> items);
    void setWords(std::vector<std::string> words);
    void setDimension(DimensionRef dimension);

    /// Selects the word, or the dimension of `item`, and requests the view that shows it.
    void follow(const Link& link, ItemId item = 0);

signals:
    void itemsChanged();
    void wordsChanged();
    void dimensionChanged();
    void wordFollowed();
    void dimensionFollowed();

private:
    template <class T>
    void update(T& field, T value, void (Selection::*changed)());

    std::vector<ItemId> items_;
    std::vector<std::string> words_;
    DimensionRef dimension_;
    std::size_t revision_ = 0;
};

} // namespace sparselens
