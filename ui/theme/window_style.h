#pragma once

namespace sparselens {

/// Sets the application style to Fusion, which honours our palettes on every desktop, without its icons on dialog
/// buttons, with combo boxes that scroll in a short list instead of filling the screen, and with long headings ending
/// in an ellipsis.
void applyWindowStyle();

} // namespace sparselens
