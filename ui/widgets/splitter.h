#pragma once

#include <QSplitter>

namespace sparselens {

/// Each widget starts with its fraction of the size, and cannot be collapsed.
QSplitter* makeSplitter(Qt::Orientation orientation, std::initializer_list<std::pair<QWidget*, int>> parts);

} // namespace sparselens
