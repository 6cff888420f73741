sparselens_tests(sparselens_factor sparselens_io sparselens_eval hwy::hwy)
# Qt's `emit` macro breaks TBB's headers.
target_compile_definitions(test_core_factor PRIVATE QT_NO_EMIT)
