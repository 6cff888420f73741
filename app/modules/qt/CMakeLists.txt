# Qt's libraries take half of a short command's time to load, so the program loads this module only to draw or download.
add_library(sparselens_qt MODULE qt_services.cpp qt_services.h)
target_link_libraries(sparselens_qt PRIVATE sparselens_ui)
sparselens_set_runpath(sparselens_qt "$ORIGIN")
add_dependencies(sparselens sparselens_qt)
