#pragma once

#include <QFormLayout>
#include <QWidget>

namespace sparselens {

/// Adds a row whose caption also names the field for screen readers. Returns the field.
template <class Field>
Field* addNamedRow(QFormLayout& form, const QString& caption, Field* field) {
    field->setAccessibleName(QString(caption).remove('&'));
    form.addRow(caption, field);
    return field;
}

} // namespace sparselens
