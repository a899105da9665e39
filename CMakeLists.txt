cmake_minimum_required(VERSION 3.25)
project(cogspan VERSION 0.2.0 DESCRIPTION "A cognitive architecture in the ACT-R family" LANGUAGES CXX)

option(COGSPAN_TESTS "Build the tests" ON)
option(COGSPAN_WERROR "Treat compiler warnings as errors" OFF)
option(COGSPAN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(COGSPAN_FUZZ "Build the fuzzer, which needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(tools/cmake/compiler.cmake)
include(tools/cmake/library.cmake)

add_executable(cogspan tools/cli/main.cpp)
target_link_libraries(cogspan PRIVATE cogspan::cogspan)

# Each file is a program, bench_NAME, which tools/bench builds and runs.
file(GLOB sources CONFIGURE_DEPENDS tools/benchmarks/*.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
    set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY benchmarks)
    target_include_directories(bench_${name} PRIVATE tests)
    target_link_libraries(bench_${name} PRIVATE cogspan::cogspan)
endforeach()

add_subdirectory(tools/lisp)
add_subdirectory(tools/python)
include(tools/cmake/install.cmake)

if(COGSPAN_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
