#include "ui/widgets/number_box.h"

#include "core/base/error.h"

namespace sparselens {

NumberBox::NumberBox(const QString& name, double value) {
    setAccessibleName(name);
    setFixedWidth(12 * fontMetrics().horizontalAdvance('0'));
    setValue(value);
}

void NumberBox::setValue(double value) {
    setText(QString::number(value, 'g', QLocale::FloatingPointShortest));
}

std::optional<double> NumberBox::getNumber() const {
    bool isNumber = false;
    const double value = text().replace(',', '.').toDouble(&isNumber);
    return isNumber && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

double NumberBox::getValue() const {
    if (const auto value = getNumber())
        return *value;
    throw Error(tr("%1 must be a number, not “%2”").arg(accessibleName(), text()).toStdString());
}

} // namespace sparselens
