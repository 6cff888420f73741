# What core links. The installed CMake package includes this file too.
find_package(PkgConfig REQUIRED)

find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(SQLiteCpp REQUIRED)
# Debian's SQLiteCpp links this target by a name that CMake has deprecated.
set_property(TARGET SQLite::SQLite3 PROPERTY DEPRECATION)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(LibArchive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(MatFiles REQUIRED IMPORTED_TARGET matio hdf5)
pkg_check_modules(Nettle REQUIRED IMPORTED_TARGET nettle)
pkg_check_modules(xxHash REQUIRED IMPORTED_TARGET libxxhash)

# Debian's shared HDF5 loads curl and some thirty more libraries, which every start would pay for.
add_library(sparselens_mat_files INTERFACE IMPORTED)
find_library(MATIO_ARCHIVE libmatio.a HINTS ${MatFiles_LIBRARY_DIRS})
find_library(HDF5_ARCHIVE libhdf5.a HINTS ${MatFiles_LIBRARY_DIRS})
find_library(SZIP_LIBRARY sz)
if(MATIO_ARCHIVE AND HDF5_ARCHIVE AND SZIP_LIBRARY)
  target_include_directories(sparselens_mat_files SYSTEM INTERFACE ${MatFiles_INCLUDE_DIRS})
  # These archives are not position-independent, so a module finds their symbols in the program that loads it.
  set(archives ${MATIO_ARCHIVE} ${HDF5_ARCHIVE} ${SZIP_LIBRARY} z ${CMAKE_DL_LIBS})
  target_link_libraries(sparselens_mat_files INTERFACE
    "$<$<NOT:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,MODULE_LIBRARY>>:${archives}>")
else()
  target_link_libraries(sparselens_mat_files INTERFACE PkgConfig::MatFiles)
endif()
