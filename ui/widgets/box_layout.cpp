#include "ui/widgets/box_layout.h"

namespace sparselens {
namespace {

QBoxLayout* fillLayout(QBoxLayout* box, std::initializer_list<LayoutPart> parts, Margins margins) {
    if (margins == Margins::None)
        box->setContentsMargins({});
    for (const auto& [content, stretch] : parts) {
        if (const auto* widget = std::get_if<QWidget*>(&content))
            box->addWidget(*widget, stretch);
        else if (const auto* layout = std::get_if<QLayout*>(&content))
            box->addLayout(*layout, stretch);
        else
            box->addStretch();
    }
    return box;
}

} // namespace

QBoxLayout* makeRowLayout(std::initializer_list<LayoutPart> parts, QWidget* parent, Margins margins) {
    return fillLayout(new QHBoxLayout(parent), parts, margins);
}

QBoxLayout* makeColumnLayout(std::initializer_list<LayoutPart> parts, QWidget* parent, Margins margins) {
    return fillLayout(new QVBoxLayout(parent), parts, margins);
}

} // namespace sparselens
