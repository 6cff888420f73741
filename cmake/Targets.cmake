# Library headers take longer to compile than our code, so each folder of a target is one translation unit.
function(sparselens_compile_by_folder target)
  if(CMAKE_UNITY_BUILD) # The caller has chosen a grouping.
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()

# Makes the static library sparselens_<name> from every source in and below the current folder.
# What it may use is what it links, so these calls state the architecture's arrows.
function(sparselens_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NUMERIC" "" "PUBLIC;PRIVATE;KERNELS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  add_library(sparselens_${name} STATIC ${sources})
  sparselens_compile_by_folder(sparselens_${name})
  target_include_directories(sparselens_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(sparselens_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(arg_KERNELS)
    # Highway compiles these once for each instruction set, by including them again. Their tiles are arrays of
    # vectors, which scalable instruction sets do not allow.
    set_source_files_properties(${arg_KERNELS} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS
      "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
    target_link_libraries(sparselens_${name} PRIVATE hwy::hwy)
  endif()
  if(arg_NUMERIC)
    target_compile_options(sparselens_${name} PRIVATE $<${SPARSELENS_TUNED}:-O3>)
  endif()
endfunction()
