#pragma once

#include "app/modules/qt/qt_services.h"

namespace sparselens {

/// The first call loads Qt. Throws Error if the module is missing.
const QtServices& loadQtServices();

} // namespace sparselens
