sparselens_library(figure PUBLIC sparselens_io sparselens_transform sparselens_eval)
set_source_files_properties(diagram_annealing.cpp diagram_layout.cpp PROPERTIES COMPILE_OPTIONS $<${SPARSELENS_TUNED}:-O3>)
