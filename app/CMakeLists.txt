file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_executable(sparselens ${sources})
sparselens_compile_by_folder(sparselens)
target_link_libraries(sparselens PRIVATE sparselens_core CLI11::CLI11)
# Argument parsing is slow to optimise and takes no time to run.
target_compile_options(sparselens PRIVATE $<${SPARSELENS_TUNED}:-O1>)
set_target_properties(sparselens PROPERTIES ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
sparselens_set_runpath(sparselens "$ORIGIN/../${SPARSELENS_MODULE_DIRECTORY}")
file(CREATE_LINK bin/sparselens ${PROJECT_BINARY_DIR}/sparselens SYMBOLIC)
