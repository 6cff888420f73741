#pragma once

#include <QImage>

#include <string>

namespace sparselens {

/// An opaque PNG with the image's resolution. Qt's own writer tries every filter on every row, which takes several
/// times as long as drawing a figure and makes it no smaller.
std::string makePng(const QImage& image);

} // namespace sparselens
