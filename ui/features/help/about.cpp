#include "core/base/version.h"
#include "ui/shell/window/workbench.h"
#include "ui/theme/icons.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/text.h"

#include <QMainWindow>
#include <QMessageBox>

namespace sparselens {
namespace {

void showAbout(QWidget* parent) {
    const QString text = QObject::tr(
        "<h3>Sparselens %1</h3>"
        "<p>Turns word and image vectors into sparse, non-negative ones that a person can read.</p>"
        "<p>The presets follow Derby et al. (2018) and Berend et al. (2018). The example is cut from GloVe 6B by "
        "Pennington, Socher and Manning (2014), under the Public Domain Dedication and License 1.0.</p>"
        "<p>Free software under the GNU GPL, version 3 or later, without any warranty.</p>");
    auto* box = new QMessageBox(QMessageBox::NoIcon, QObject::tr("About Sparselens"), text.arg(toQString(getVersion())),
                                QMessageBox::Close, parent);
    box->setIconPixmap(loadIcon("sparselens").pixmap(QSize(64, 64), parent->devicePixelRatioF()));
    present(box);
}

} // namespace

void addAbout(Workbench& workbench) {
    workbench.addAction({.id = "about", .menu = Menu::Help, .text = QObject::tr("&About Sparselens"), .run = [&] {
                             showAbout(&workbench.getWindow());
                         }});
    workbench.addAction({.id = "quit",
                         .text = QObject::tr("&Quit"),
                         .shortcut = QKeySequence("Ctrl+Q"),
                         .startsGroup = true,
                         .run = [&] { workbench.getWindow().close(); }});
}

} // namespace sparselens
