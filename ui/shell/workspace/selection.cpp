#include "ui/shell/workspace/selection.h"

namespace sparselens {

template <class T>
void Selection::update(T& field, T value, void (Selection::*changed)()) {
    if (field == value)
        return;
    field = std::move(value);
    ++revision_;
    emit(this->*changed)();
}

void Selection::setItem(ItemId item) {
    setItems(item == 0 ? std::vector<ItemId>() : std::vector{item});
}

void Selection::setItems(std::vector<ItemId> items) {
    update(items_, std::move(items), &Selection::itemsChanged);
}

void Selection::setWords(std::vector<std::string> words) {
    update(words_, std::move(words), &Selection::wordsChanged);
}

void Selection::setDimension(DimensionRef dimension) {
    update(dimension_, dimension, &Selection::dimensionChanged);
}

void Selection::follow(const Link& link, ItemId item) {
    if (link.word) {
        setWords({*link.word});
        emit wordFollowed();
    } else if (link.dimension) {
        setDimension({item, *link.dimension});
        emit dimensionFollowed();
    }
}

} // namespace sparselens
