cmake_minimum_required(VERSION 3.25)
project(numerosity LANGUAGES CXX)

find_package(cogspan 0.2 REQUIRED)

add_executable(numerosity main.cpp numerosity.cpp)
target_link_libraries(numerosity PRIVATE cogspan::cogspan)

add_executable(cogspan-numerosity commands.cpp numerosity.cpp)
target_link_libraries(cogspan-numerosity PRIVATE cogspan::cogspan)
