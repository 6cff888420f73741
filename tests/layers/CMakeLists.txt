add_test(NAME layers/check COMMAND ${CMAKE_COMMAND} -Dchecker=${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake
  -Droot=${CMAKE_CURRENT_BINARY_DIR}/source_tree -P ${CMAKE_CURRENT_SOURCE_DIR}/CheckLayersTest.cmake)
