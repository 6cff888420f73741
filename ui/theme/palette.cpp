#include "ui/theme/palette.h"

#include <QApplication>
#include <QPalette>

namespace sparselens {
namespace {

struct ThemeColours {
    QRgb window, base, stripe, button, text, muted, highlight, link;
};

constexpr ThemeColours lightTheme{0xf2f3f5, 0xffffff, 0xf6f8fa, 0xf4f5f7, 0x1b1f24, 0x5f6872, 0x0072b2, 0x0063a0};
constexpr ThemeColours darkTheme{0x2b2e33, 0x1d1f23, 0x24272b, 0x292c30, 0xe6e8eb, 0x9ca4ad, 0x1f6fa8, 0x6cbff0};

QPalette getPalette(const ThemeColours& colours) {
    QPalette palette(QColor(colours.button), QColor(colours.window));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, QColor(0x8a9098));
    }
    palette.setColor(QPalette::Base, colours.base);
    palette.setColor(QPalette::Disabled, QPalette::Base, colours.window);
    palette.setColor(QPalette::ToolTipBase, colours.base);
    palette.setColor(QPalette::AlternateBase, colours.stripe);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::Highlight, colours.highlight);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, colours.link);
    // A palette propagates only the roles that were set explicitly.
    palette.setResolveMask(~QPalette::ResolveMask{});
    return palette;
}

} // namespace

void applyTheme(const QString& name) {
    // An empty palette resets every role to the desktop's, which reveals whether that is dark.
    QApplication::setPalette(QPalette());
    const bool isDark = name == "system" ? QApplication::palette().window().color().lightness() < 128 : name == "dark";
    QApplication::setPalette(getPalette(isDark ? darkTheme : lightTheme));
}

} // namespace sparselens
