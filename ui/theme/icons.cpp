#include "ui/theme/icons.h"

namespace sparselens {

QIcon loadIcon(const QString& name) {
    return name.isEmpty() ? QIcon() : QIcon(":/icons/" + name + ".svg");
}

} // namespace sparselens
