#pragma once

#include "core/project/item.h"

#include <QList>
#include <QString>

namespace sparselens {

/// For example "5,964 words × 200 dimensions, 96.1% zeros"; empty for an item without vectors.
QString getShape(const Item& item);

/// Of resources/icons: that of a model, of vectors or of a result.
QString getIconName(const Item& item);

using NamedValues = QList<std::pair<QString, QString>>;

/// The plain values of a JSON object, nested ones too, under readable names. Empty values are left out.
NamedValues makeNamedValues(const Json& object);

/// For example "0.4 s", "12 s" or "3 min 20 s".
QString formatDuration(double seconds);

} // namespace sparselens
