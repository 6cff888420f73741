#include "ui/features/features.h"

// Each is `void name(Workbench&)`, defined in its feature's subdirectory.
#define SPARSELENS_FEATURES(FEATURE)                                                                                   \
    FEATURE(addVectorFiles)                                                                                            \
    FEATURE(addDataMenu)                                                                                               \
    FEATURE(addExample)                                                                                                \
    FEATURE(addProjectFiles)                                                                                           \
    FEATURE(addStudies)                                                                                                \
    FEATURE(addUndo)                                                                                                   \
    FEATURE(addDimensionsTab)                                                                                          \
    FEATURE(addWordsTab)                                                                                               \
    FEATURE(addMeaningTab)                                                                                             \
    FEATURE(addEvaluationTab)                                                                                          \
    FEATURE(addRdmTab)                                                                                                 \
    FEATURE(addFitting)                                                                                                \
    FEATURE(addAutoencoders)                                                                                           \
    FEATURE(addEvaluating)                                                                                             \
    FEATURE(addChecking)                                                                                               \
    FEATURE(addLatticeTab)                                                                                             \
    FEATURE(addHypernyms)                                                                                              \
    FEATURE(addClassroomTab)                                                                                           \
    FEATURE(addDefaultDialogs)                                                                                         \
    FEATURE(addModelDirectories)                                                                                       \
    FEATURE(addExporter)                                                                                               \
    FEATURE(addRuns)                                                                                                   \
    FEATURE(addLocating)                                                                                               \
    FEATURE(addViewMemory)                                                                                             \
    FEATURE(addPresenting)                                                                                             \
    FEATURE(addTour)                                                                                                   \
    FEATURE(addThemes)                                                                                                 \
    FEATURE(addAbout)

namespace sparselens {

#define SPARSELENS_DECLARE(name) void name(Workbench&);
SPARSELENS_FEATURES(SPARSELENS_DECLARE)

void addFeatures(Workbench& workbench) {
#define SPARSELENS_CALL(name) name(workbench);
    SPARSELENS_FEATURES(SPARSELENS_CALL)
}

} // namespace sparselens
