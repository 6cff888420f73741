#pragma once

#include <QLineEdit>

namespace sparselens {

/// A field for a real number. Unlike a spin box, it accepts 1e-4 and never rounds what was typed or stored.
class NumberBox : public QLineEdit {
public:
    /// `name` is for screen readers and for the error.
    NumberBox(const QString& name, double value);

    void setValue(double value);
    /// With a decimal point or comma. Unset if the text is not a finite number.
    [[nodiscard]] std::optional<double> getNumber() const;
    /// Throws Error, naming the field, instead.
    [[nodiscard]] double getValue() const;
};

} // namespace sparselens
