#pragma once

#include <QString>
#include <exception>

namespace sparselens {

/// The error's message, with each parameter named by the caption of its field.
QString formatErrorForWindow(const std::exception& error);

/// A warning, with each command-line option named likewise.
QString replaceOptionNames(QString warning);

} // namespace sparselens
