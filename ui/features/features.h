#pragma once

namespace sparselens {

class Workbench;

/// Adds every feature, in the order in which their tabs and actions appear.
void addFeatures(Workbench& workbench);

} // namespace sparselens
