cmake_minimum_required(VERSION 3.25)
project(TopWords LANGUAGES CXX)

find_package(Sparselens 0.1 REQUIRED)

add_executable(top_words top_words.cpp)
target_link_libraries(top_words PRIVATE Sparselens::core)
