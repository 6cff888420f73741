#pragma once

// None of these headers needs Qt.
#include "ui/launch.h"
#include "ui/plot/report_files.h"
#include "ui/plot/study_files.h"
#include "ui/shell/datasets/download.h"

namespace sparselens {

/// The interface of the Qt module. Call each function on the main thread. The module has its own copy of core, whose
/// locks are not shared with the program, so no other program thread may be active during a call.
struct QtServices {
    decltype(&sparselens::launchWindow) launchWindow;
    decltype(&sparselens::writeFigure) writeFigure;
    decltype(&sparselens::writeReport) writeReport;
    decltype(&sparselens::writeStudy) writeStudy;
    decltype(&sparselens::getDataCacheDirectory) getDataCacheDirectory;
    decltype(&sparselens::fetchDataSet) fetchDataSet;
};

} // namespace sparselens
