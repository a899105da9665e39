cmake_minimum_required(VERSION 3.25)
project(numerosity LANGUAGES CXX)

find_package(cogspan 0.1 REQUIRED)

add_executable(numerosity main.cpp numerosity.cpp)
target_link_libraries(numerosity PRIVATE cogspan::cogspan)
