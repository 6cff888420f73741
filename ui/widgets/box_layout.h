#pragma once

#include <QBoxLayout>
#include <QWidget>

#include <variant>

namespace sparselens {

/// A widget, a nested layout or an empty space, with its stretch factor.
struct LayoutPart {
    LayoutPart(QWidget* widget, int factor = 0) : content(widget), stretch(factor) {}
    LayoutPart(QLayout* layout, int factor = 0) : content(layout), stretch(factor) {}
    constexpr LayoutPart() = default;

    std::variant<std::monostate, QWidget*, QLayout*> content;
    int stretch = 0;
};

inline constexpr LayoutPart stretchSpace;

enum class Margins { Default, None };

/// With a `parent`, the result becomes its layout. Otherwise add the result to another layout.
QBoxLayout* makeRowLayout(std::initializer_list<LayoutPart> parts, QWidget* parent = nullptr,
                          Margins margins = Margins::Default);
QBoxLayout* makeColumnLayout(std::initializer_list<LayoutPart> parts, QWidget* parent = nullptr,
                             Margins margins = Margins::Default);

} // namespace sparselens
