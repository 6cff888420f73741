#pragma once

#include <QString>

namespace sparselens {

/// Sets the application palette. `name` is "light", "dark" or "system".
void applyTheme(const QString& name);

} // namespace sparselens
