foreach(layer IN LISTS SPARSELENS_CORE_LAYERS)
  add_subdirectory(${layer})
endforeach()

add_library(sparselens_core INTERFACE)
target_link_libraries(sparselens_core INTERFACE sparselens_study)
