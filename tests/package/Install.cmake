# Installs the build, moves the installation, and uses its program, its man page and its CMake package from there.

function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect pattern)
  if(NOT output MATCHES "${pattern}")
    message(FATAL_ERROR "There is no ${pattern} in:\n${output}")
  endif()
endfunction()

# An empty or relative entry would load libraries from the current directory.
file(GLOB modules ${build}/lib/sparselens/libsparselens_*.so)
foreach(binary IN ITEMS ${build}/bin/sparselens ${modules})
  run(readelf --dynamic ${binary})
  expect("path: \\[[$/][^]:]*(:[$/][^]:]*)*\\]")
endforeach()

set(prefix "${scratch}/moved here")
set(vectors ${source}/resources/example/glove-example.txt.gz)
file(REMOVE_RECURSE ${scratch})
run(${CMAKE_COMMAND} --install ${build} --prefix ${scratch}/installed)
file(RENAME ${scratch}/installed ${prefix})

# The system's libstdc++ can be older than the compiler's.
run(ldd ${prefix}/bin/sparselens)
expect("libstdc...so.6 => [^\n]*/moved here/")
run(${prefix}/bin/sparselens info ${vectors} --json)
expect("\"dimensions\": 100")
run(${prefix}/bin/sparselens show map ${vectors} -o ${scratch}/map.svg)
run(gzip -dc ${prefix}/share/man/man1/sparselens.1.gz)
expect("\\.SS sparselens eval brain\n.*\\.TP\n.fB.-.-rdm.-labels FILE")

run(${CMAKE_COMMAND} -S ${source}/examples/top_words -B ${scratch}/example -GNinja -DCMAKE_PREFIX_PATH=${prefix}
  -DCMAKE_CXX_COMPILER=${compiler} -DCMAKE_CXX_FLAGS=${flags})
run(${CMAKE_COMMAND} --build ${scratch}/example)
run(${scratch}/example/top_words ${vectors})
expect("guitar[^\n]*piano|piano[^\n]*guitar|violin[^\n]*cello|cello[^\n]*violin")
file(REMOVE_RECURSE ${scratch})
