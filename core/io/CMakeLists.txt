sparselens_library(io
  PUBLIC sparselens_numeric nlohmann_json::nlohmann_json
  PRIVATE ICU::uc PkgConfig::xxHash PkgConfig::ISAL PkgConfig::LibArchive sparselens_mat_files pugixml::pugixml
    simdjson::simdjson)
# These loops touch every value of a file, and need the vectoriser.
set_source_files_properties(arrays/raw_array.cpp arrays/sparse_entries.cpp vectors/matrix_rows.cpp vectors/read_job.cpp formats/fasttext.cpp tables/fields.cpp tables/table_source.cpp
  PROPERTIES COMPILE_OPTIONS $<${SPARSELENS_TUNED}:-O3>)

set(catalogue_file ${PROJECT_SOURCE_DIR}/resources/catalogue.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${catalogue_file})
file(READ ${catalogue_file} catalogue)
file(CONFIGURE OUTPUT catalogue.inc CONTENT "R\"json(@catalogue@)json\"\n" @ONLY)
target_include_directories(sparselens_io PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
