#pragma once

#include "ui/plot/panel.h"

namespace sparselens {

void styleAxis(QCPAxis& axis, const Axis& description, const FigureStyle& style);

/// Sets the range, once the panel has all its layers.
void setAxisRange(QCPAxis& axis, const Axis& description, const PlotPanel& panel);

/// Chooses the ticks for an axis of `length` pixels, with names of at most `reach` pixels. Names that are too close are
/// shrunk and then skipped. Slanted ones may reach `overhang` pixels past its left end. Returns the margin the axis
/// needs beside the panel.
int labelAxis(QCPAxis& axis, const Axis& description, const FigureStyle& style, int length, int reach,
              int overhang = 0);

} // namespace sparselens
