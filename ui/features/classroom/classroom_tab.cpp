#include "ui/features/classroom/live_pages.h"
#include "ui/features/classroom/quiz_page.h"
#include "ui/features/classroom/rebuild_page.h"
#include "ui/shell/window/workbench.h"

#include <QTabWidget>

namespace sparselens {

void addClassroomTab(Workbench& workbench) {
    auto* pages = new QTabWidget;
    pages->setAccessibleName(QObject::tr("Lessons"));
    pages->setDocumentMode(true);
    pages->addTab(makeLambdaPage(workbench), QObject::tr("Lambda"));
    pages->addTab(makeIterationsPage(workbench), QObject::tr("Iterations"));
    pages->addTab(new RebuildPage(workbench), QObject::tr("Rebuild a Word"));
    pages->addTab(new QuizPage(workbench), QObject::tr("Quiz"));
    workbench.addTab("classroom", QObject::tr("Classroom"), pages);
}

} // namespace sparselens
