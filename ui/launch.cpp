#include "ui/launch.h"

#include "core/base/version.h"
#include "ui/features/features.h"
#include "ui/shell/window/main_window.h"
#include "ui/theme/window_style.h"
#include "ui/widgets/text.h"

#include <QApplication>

#include <clocale>

namespace sparselens {

int launchWindow(char* programName, const std::vector<std::filesystem::path>& files) {
    int argumentCount = 1;
    const QApplication application(argumentCount, &programName);
    // QApplication takes the C locale from the environment, and C libraries would then write decimal commas.
    std::setlocale(LC_NUMERIC, "C");
    applyWindowStyle();
    QApplication::setOrganizationName("sparselens");
    QApplication::setApplicationName("sparselens");
    QApplication::setApplicationVersion(toQString(getVersion()));
    QApplication::setDesktopFileName("sparselens");
    // Numbers are formatted as in the files, the commands and the rest of the English interface.
    QLocale::setDefault(QLocale(QLocale::English));

    MainWindow window(addFeatures);
    window.start(files);
    window.show();
    return QApplication::exec();
}

} // namespace sparselens
