#include "ui/widgets/normalization_box.h"

namespace sparselens {

NormalizationBox::NormalizationBox(std::optional<Normalization> selected, const QString& defaultValue) {
    if (!defaultValue.isEmpty())
        addItem(defaultValue);
    addItem(tr("word: mean 0, length 1"), int(Normalization::Word));
    addItem(tr("unit: length 1"), int(Normalization::Unit));
    addItem(tr("columns: centred, length 1"), int(Normalization::Columns));
    addItem(tr("none"), int(Normalization::None));
    setValue(selected);
}

void NormalizationBox::setValue(std::optional<Normalization> kind) {
    setCurrentIndex(kind ? findData(int(*kind)) : 0);
}

std::optional<Normalization> NormalizationBox::getValue() const {
    return currentData().isValid() ? std::optional(Normalization(currentData().toInt())) : std::nullopt;
}

} // namespace sparselens
