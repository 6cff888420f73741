sparselens_tests(sparselens_ui Qt6::Network Qt6::Svg)
add_dependencies(test_ui sparselens)
