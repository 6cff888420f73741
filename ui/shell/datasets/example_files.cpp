#include "ui/shell/datasets/example_files.h"

#include "core/io/bytes/output.h"
#include "ui/shell/workspace/recent_projects.h"

#include <QResource>

namespace sparselens {

std::filesystem::path unpackExample(const char* name) {
    std::filesystem::create_directories(getDataDirectory());
    std::filesystem::path file = getDataDirectory() / name;
    writeFile(file, QResource(QString(":/example/") + name).uncompressedData().toStdString());
    return file;
}

} // namespace sparselens
