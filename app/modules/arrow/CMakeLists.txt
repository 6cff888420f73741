# The helper links conda-forge's Arrow and nothing of Debian's but the C library; arrow_protocol.h says why.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(sparselens_arrow ${sources})
sparselens_compile_by_folder(sparselens_arrow)
target_include_directories(sparselens_arrow PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(sparselens_arrow SYSTEM PRIVATE ${SPARSELENS_ARROW_PREFIX}/include)
target_link_directories(sparselens_arrow PRIVATE ${SPARSELENS_ARROW_PREFIX}/lib)
target_link_libraries(sparselens_arrow PRIVATE parquet arrow nlohmann_json::nlohmann_json)
# An RPATH, unlike a RUNPATH, precedes LD_LIBRARY_PATH, with which the archive's launcher selects Debian's OpenSSL.
target_link_options(sparselens_arrow PRIVATE LINKER:--disable-new-dtags LINKER:--allow-shlib-undefined)
set_target_properties(sparselens_arrow PROPERTIES OUTPUT_NAME sparselens-arrow
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN:$ORIGIN/arrow")
file(CREATE_LINK ${SPARSELENS_ARROW_PREFIX}/lib ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/arrow SYMBOLIC)
add_dependencies(sparselens sparselens_arrow)
