sparselens_tests(sparselens_core)
add_dependencies(test_app sparselens)

# Skipped unless Python has the peers.
find_program(SPARSELENS_PYTHON python3 HINTS /usr/bin)
if(SPARSELENS_PYTHON)
  add_test(NAME peers/read_back
    COMMAND ${SPARSELENS_PYTHON} ${PROJECT_SOURCE_DIR}/tests/peers/read_back.py $<TARGET_FILE:sparselens>)
  set_tests_properties(peers/read_back PROPERTIES SKIP_RETURN_CODE 77)
endif()
