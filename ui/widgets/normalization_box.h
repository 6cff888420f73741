#pragma once

#include "core/data/normalization.h"

#include <QComboBox>
#include <optional>

namespace sparselens {

/// A combo box of normalisations.
class NormalizationBox : public QComboBox {
public:
    /// With `defaultValue`, a first entry of that text means unset.
    explicit NormalizationBox(std::optional<Normalization> selected, const QString& defaultValue = {});

    void setValue(std::optional<Normalization> kind);
    [[nodiscard]] std::optional<Normalization> getValue() const;
};

} // namespace sparselens
