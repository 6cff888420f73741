cmake_minimum_required(VERSION 4.4)

find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "")
endif()

# C is enabled for FindHDF5, which compiles a probe.
project(Sparselens VERSION 0.1.1 LANGUAGES C CXX)

option(SPARSELENS_WERROR "Treat compiler warnings as errors" OFF)
find_package(rapidcheck QUIET)
option(SPARSELENS_TESTS "Build the tests" ${rapidcheck_FOUND})

include(cmake/Compiler.cmake)
include(cmake/RuntimeLayout.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Layers.cmake)

add_custom_target(check_layers ALL
  COMMAND ${CMAKE_COMMAND} -Droot=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_dependencies(sparselens check_layers)
add_subdirectory(app/modules/qt)

set(SPARSELENS_ARROW_PREFIX ${PROJECT_SOURCE_DIR}/build/arrow CACHE PATH
  "A conda environment with libarrow and libparquet, as installer/setup creates")
# Configuring is repeated when the environment appears.
file(GLOB SPARSELENS_HAS_ARROW CONFIGURE_DEPENDS ${SPARSELENS_ARROW_PREFIX}/lib/libparquet.so)
if(SPARSELENS_HAS_ARROW)
  add_subdirectory(app/modules/arrow)
endif()

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
option(SPARSELENS_MPI "Build the module that shares a fit under mpirun" ${MPI_CXX_FOUND})
if(SPARSELENS_MPI)
  add_subdirectory(app/modules/mpi)
endif()

add_subdirectory(installer)

if(SPARSELENS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
