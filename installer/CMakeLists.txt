include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(root ${PROJECT_SOURCE_DIR})
set(data ${CMAKE_INSTALL_DATADIR})
set(docs ${CMAKE_INSTALL_DATADIR}/doc/sparselens)

# The program

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS sparselens)
install(TARGETS sparselens_qt DESTINATION ${SPARSELENS_MODULE_DIRECTORY})
install(FILES ${SPARSELENS_CXX_RUNTIME} DESTINATION ${SPARSELENS_MODULE_DIRECTORY})
install(FILES files/sparselens.desktop DESTINATION ${data}/applications)
install(FILES files/sparselens-mime.xml DESTINATION ${data}/mime/packages RENAME sparselens.xml)
install(FILES files/local.sparselens.Sparselens.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES ${root}/resources/icons/sparselens.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(DIRECTORY ${root}/resources/studies DESTINATION ${data}/sparselens)
install(DIRECTORY ${root}/docs DESTINATION ${docs})
install(FILES ${root}/README.md ${root}/CHANGELOG.md files/copyright ${root}/resources/example/NOTICE DESTINATION ${docs})
# These are compiled into the program, so their notices go with it.
foreach(package libcli11-dev libeigen3-dev libfast-float-dev libhdf5-dev libmatio-dev libsqlitecpp-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${docs}/third-party RENAME ${package} OPTIONAL)
endforeach()

if(UNIX)
  install(CODE "execute_process(COMMAND \"${CMAKE_COMMAND}\" \"-Dprogram=$<TARGET_FILE:sparselens>\"
    \"-Dpage=${CMAKE_CURRENT_BINARY_DIR}/sparselens.1\" -Dversion=${PROJECT_VERSION}
    -P \"${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sparselens.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(TARGET sparselens_arrow)
  install(TARGETS sparselens_arrow DESTINATION ${SPARSELENS_MODULE_DIRECTORY})
  install(CODE "set(arrow_prefix \"${SPARSELENS_ARROW_PREFIX}\")
    set(arrow_destination ${SPARSELENS_MODULE_DIRECTORY}/arrow)
    set(terms_destination ${docs}/third-party)")
  install(SCRIPT BundleArrow.cmake)
endif()

if(SPARSELENS_MPI)
  install(TARGETS sparselens_mpi DESTINATION ${SPARSELENS_MODULE_DIRECTORY} COMPONENT mpi)
  install(FILES files/copyright DESTINATION ${docs}-mpi COMPONENT mpi)
endif()

# core, as Sparselens::core

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Sparselens)
get_directory_property(folders DIRECTORY ${root}/core SUBDIRECTORIES)
foreach(folder IN ITEMS ${root}/core ${folders})
  cmake_path(GET folder FILENAME name)
  set_target_properties(sparselens_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(sparselens_${name} INTERFACE cxx_std_23)
  install(TARGETS sparselens_${name} EXPORT SparselensTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sparselens)
endforeach()
install(DIRECTORY ${root}/core DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sparselens FILES_MATCHING PATTERN *.h)
install(EXPORT SparselensTargets NAMESPACE Sparselens:: DESTINATION ${package})
write_basic_package_version_file(SparselensConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES files/SparselensConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/SparselensConfigVersion.cmake
  ${root}/cmake/CoreDependencies.cmake DESTINATION ${package})

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  include(Debian.cmake)
endif()
