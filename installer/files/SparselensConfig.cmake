if(NOT TARGET Sparselens::core)
  include(${CMAKE_CURRENT_LIST_DIR}/CoreDependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/SparselensTargets.cmake)
endif()
