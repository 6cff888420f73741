# A module that the program loads only under mpirun, so that it neither needs MPI nor pays for it at each start.
add_library(sparselens_mpi MODULE mpi_communicator.cpp)
target_include_directories(sparselens_mpi PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(sparselens_mpi PRIVATE MPI::MPI_CXX)
sparselens_set_runpath(sparselens_mpi "$ORIGIN")
add_dependencies(sparselens sparselens_mpi)
