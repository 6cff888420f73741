#pragma once

#include <QIcon>

namespace sparselens {

/// An icon of resources/icons.
QIcon loadIcon(const QString& name);

} // namespace sparselens
