add_executable(window_bench EXCLUDE_FROM_ALL window_bench.cpp ../ui/driver.cpp)
target_link_libraries(window_bench PRIVATE sparselens_ui Qt6::Test)
