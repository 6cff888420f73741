sparselens_library(steps PUBLIC sparselens_schema sparselens_factor sparselens_fca sparselens_hypernym)
# Most kinds are a few small files, so a translation unit for each directory would mostly parse the same headers.
set_target_properties(sparselens_steps PROPERTIES UNITY_BUILD_MODE BATCH)
if(NOT CMAKE_UNITY_BUILD)
  set_target_properties(sparselens_steps PROPERTIES UNITY_BUILD_BATCH_SIZE 16)
endif()
