sparselens_tests(sparselens_numeric hwy::hwy)
