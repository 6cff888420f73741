#include "ui/plot/headless_qt.h"

#include <QApplication>
#include <QLoggingCategory>

#include <clocale>

namespace sparselens {

HeadlessQt::HeadlessQt() {
    if (QCoreApplication::instance())
        return;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // A desktop platform theme may require a display.
    qunsetenv("QT_QPA_PLATFORMTHEME");
    // Qt would warn about variables that a desktop session sets and a server lacks, such as XDG_RUNTIME_DIR.
    QLoggingCategory::setFilterRules("default.warning=false");
    QApplication::setDesktopSettingsAware(false);
    application_ = std::make_unique<QApplication>(argumentCount_, arguments_.data());
    std::setlocale(LC_ALL, "C");
}

HeadlessQt::~HeadlessQt() = default;

} // namespace sparselens
