if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Sparselens requires GCC 16, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
    "Install it as docs/installing.md describes, then delete ${PROJECT_BINARY_DIR}.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Folders with numeric loops ask for -O3 themselves; elsewhere it only slows the build.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${SPARSELENS_WERROR})
add_compile_options(-Wall -Wextra -Wshadow -fno-math-errno)

# A condition for choosing the level of optimisation by GCC's flags.
set(SPARSELENS_TUNED "$<CONFIG:Release>")

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold SPARSELENS_HAS_MOLD)
if(SPARSELENS_HAS_MOLD)
  add_link_options(-fuse-ld=mold)
endif()
