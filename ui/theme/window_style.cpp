#include "ui/theme/window_style.h"

#include <QApplication>
#include <QProxyStyle>
#include <QStyleOption>

namespace sparselens {
namespace {

class WindowStyle : public QProxyStyle {
public:
    WindowStyle() : QProxyStyle("fusion") {}

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        const auto* heading =
            element == CE_HeaderLabel ? qstyleoption_cast<const QStyleOptionHeader*>(option) : nullptr;
        if (!heading)
            return QProxyStyle::drawControl(element, option, painter, widget);
        QStyleOptionHeader elided = *heading;
        elided.version = QStyleOptionHeader::Version; // The copy lacks what later versions add.
        elided.text = heading->fontMetrics.elidedText(heading->text, Qt::ElideRight, heading->rect.width());
        QProxyStyle::drawControl(element, &elided, painter, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_Popup
                   ? 0
                   : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

} // namespace

void applyWindowStyle() {
    QApplication::setStyle(new WindowStyle);
}

} // namespace sparselens
