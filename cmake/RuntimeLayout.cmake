# The build tree has the layout of an installation: the program in bin/, and what it loads in lib/sparselens/. One
# RUNPATH then serves both. A RUNPATH that CMake rewrites on installation is padded with empty entries, which the
# loader reads as the current directory.
set(SPARSELENS_MODULE_DIRECTORY lib/sparselens)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${SPARSELENS_MODULE_DIRECTORY})

# GCC 16 emits references to symbols that Debian 12's libstdc++ lacks, so the compiler's own goes beside the modules.
# It is linked dynamically, because Qt, oneTBB and the modules must share one C++ runtime with the program.
separate_arguments(compiler_arguments NATIVE_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${compiler_arguments} -print-file-name=libstdc++.so.6
  OUTPUT_VARIABLE compiler_runtime OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(SPARSELENS_CXX_RUNTIME ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libstdc++.so.6)
file(MAKE_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
execute_process(COMMAND ${CMAKE_STRIP} --strip-unneeded -R .comment -o ${SPARSELENS_CXX_RUNTIME}.new ${compiler_runtime}
  COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${SPARSELENS_CXX_RUNTIME}.new ${SPARSELENS_CXX_RUNTIME})

# For executables that are not installed, such as the tests.
set(CMAKE_BUILD_RPATH ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})

# Gives an installed target its final RUNPATH at link time.
function(sparselens_set_runpath target runpath)
  set_target_properties(${target} PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${runpath}" INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()
