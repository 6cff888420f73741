find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

# Tests are not timed, so they are compiled for a quick build.
add_compile_options($<${SPARSELENS_TUNED}:-O0>)

add_subdirectory(support)

# Makes one executable of the current folder's sources, and one CTest test of each *_test.cpp.
# Such a file defines a Qt Test class and ends with SPARSELENS_TEST(ThatClass) and its own .moc.
function(sparselens_tests)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" target "test_${folder}")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
  add_executable(${target} ${sources})
  sparselens_compile_by_folder(${target})
  set_target_properties(${target} PROPERTIES AUTOMOC ON)
  target_link_libraries(${target} PRIVATE sparselens_support ${ARGN})

  set(arrow_helper SPARSELENS_ARROW=${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/sparselens-arrow)
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME ${folder}/${name} COMMAND ${target} ${name})
    set_tests_properties(${folder}/${name} PROPERTIES SKIP_RETURN_CODE 77
      ENVIRONMENT "QT_QPA_PLATFORM=offscreen;SPARSELENS_PROGRAM=$<TARGET_FILE:sparselens>;${arrow_helper}")
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS core/*/CMakeLists.txt app/CMakeLists.txt ui/CMakeLists.txt bench/CMakeLists.txt
  layers/CMakeLists.txt package/CMakeLists.txt)
foreach(folder IN LISTS folders)
  get_filename_component(folder ${folder} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
