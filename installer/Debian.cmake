# The packages sparselens and, in a build with MPI, sparselens-mpi.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_NAME sparselens)
set(SPARSELENS_PACKAGER "Unnamed packager <packager@unnamed.invalid>" CACHE STRING "The packages' maintainer, as Name <address>")
set(CPACK_PACKAGE_CONTACT "${SPARSELENS_PACKAGER}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for sparse, interpretable word and image embeddings")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Debian's directories come first, so that a library which the compiler also provides resolves to its Debian package.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS /lib/${CMAKE_LIBRARY_ARCHITECTURE})

# Debian wants a changelog in its own format in every package, and reasons for what lintian would question.
function(install_debian_files package component)
  execute_process(COMMAND date -uR OUTPUT_VARIABLE date OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(changelog ${CMAKE_CURRENT_BINARY_DIR}/${package}/changelog)
  configure_file(files/changelog.in ${changelog} @ONLY)
  execute_process(COMMAND gzip -9nfk ${changelog} COMMAND_ERROR_IS_FATAL ANY)
  install(FILES ${changelog}.gz DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${package} COMPONENT ${component})
  install(FILES files/${package}.lintian DESTINATION ${CMAKE_INSTALL_DATADIR}/lintian/overrides RENAME ${package}
    COMPONENT ${component})
endfunction()

install_debian_files(sparselens program)
set(CPACK_COMPONENTS_ALL program)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME sparselens)
# What is loaded at run time, and so is not among the linked libraries.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "fonts-dejavu-core, fonts-liberation2 | fonts-urw-base35, qt6-qpa-plugins, qt6-wayland")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "ca-certificates, shared-mime-info")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "sparselens-mpi")
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Sparselens factorises dense vectors into sparse, non-negative ones whose
dimensions a person can read. It tests them against human and brain data,
draws concept lattices and exports figures, in a window or by commands.")

if(SPARSELENS_MPI)
  install_debian_files(sparselens-mpi mpi)
  list(APPEND CPACK_COMPONENTS_ALL mpi)
  set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "sparselens (= ${PROJECT_VERSION}), openmpi-bin")
  set(CPACK_DEBIAN_MPI_DESCRIPTION "This module lets several processes share one fit under mpirun.")
endif()

include(CPack)
