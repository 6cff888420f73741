#include "app/modules/qt/qt_services.h"

#include <QCoreApplication>

namespace sparselens {
namespace {

std::filesystem::path fetchWithoutWindow(const DataSet& set, const std::filesystem::path& cache,
                                         const std::string& source, const TaskContext& task) {
    // Qt's network classes need an application object; QCoreApplication needs no display.
    std::string name = "sparselens";
    char* arguments = name.data();
    int argumentCount = 1;
    const QCoreApplication application(argumentCount, &arguments);
    return fetchDataSet(set, cache, source, task);
}

constexpr QtServices services{launchWindow, writeFigure,           writeReport,
                              writeStudy,   getDataCacheDirectory, fetchWithoutWindow};

} // namespace
} // namespace sparselens

extern "C" Q_DECL_EXPORT const sparselens::QtServices* sparselensQtServices() {
    return &sparselens::services;
}
