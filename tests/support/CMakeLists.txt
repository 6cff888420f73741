sparselens_library(support PUBLIC sparselens_data Qt6::Test rapidcheck PRIVATE Qt6::Widgets)
target_compile_definitions(sparselens_support PRIVATE SPARSELENS_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
