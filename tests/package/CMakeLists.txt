add_test(NAME package/install COMMAND ${CMAKE_COMMAND}
  -Dbuild=${PROJECT_BINARY_DIR} -Dsource=${PROJECT_SOURCE_DIR} -Dscratch=${CMAKE_CURRENT_BINARY_DIR}/scratch
  -Dcompiler=${CMAKE_CXX_COMPILER} -Dflags=${CMAKE_CXX_FLAGS} -P ${CMAKE_CURRENT_SOURCE_DIR}/Install.cmake)
