sparselens_library(ui PUBLIC sparselens_core Qt6::Widgets PRIVATE Qt6::Network Qt6::Svg PkgConfig::SPNG QCustomPlotQt6::QCustomPlotQt6)
set_target_properties(sparselens_ui PROPERTIES AUTOMOC ON)
# Widgets wait for the user, not for the optimiser, and nearly every file parses these headers.
target_compile_options(sparselens_ui PRIVATE $<${SPARSELENS_TUNED}:-O1>)
target_precompile_headers(sparselens_ui PRIVATE <QtWidgets> <nlohmann/json.hpp> <filesystem> <stop_token>)

# Compiles the specified directories as one translation unit, as each unit costs seconds of header parsing.
# Any other directory is its own unit.
function(sparselens_merge_unity_groups group)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources ${patterns})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endfunction()
sparselens_merge_unity_groups(widgets theme widgets)
sparselens_merge_unity_groups(workspace shell/jobs shell/workspace)
sparselens_merge_unity_groups(views shell/datasets shell/dialogs shell/pictures shell/views)
sparselens_merge_unity_groups(window . features shell/window)
sparselens_merge_unity_groups(fit features/checks features/fit features/studies)
sparselens_merge_unity_groups(evaluation features/evaluation features/rdms)
sparselens_merge_unity_groups(dimensions features/dimensions features/words)
sparselens_merge_unity_groups(project features/appearance features/example features/export features/help features/project)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB bundled CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/example/*.gz ${resources}/example/NOTICE)
qt_add_resources(sparselens_ui bundled BASE ${resources} PREFIX / FILES ${bundled} OUTPUT_TARGETS generated OPTIONS --no-compress)
# What rcc generates is not for clang-tidy.
set_target_properties(${generated} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
