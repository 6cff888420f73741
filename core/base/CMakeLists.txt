sparselens_library(base NUMERIC PUBLIC fmt::fmt TBB::tbb PRIVATE ICU::uc PkgConfig::Nettle ${CMAKE_DL_LIBS})
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS SPARSELENS_VERSION="${PROJECT_VERSION}")
