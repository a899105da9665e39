cmake_minimum_required(VERSION 3.25)
project(cogspan VERSION 0.2.0 DESCRIPTION "A cognitive architecture in the ACT-R family" LANGUAGES CXX)

option(COGSPAN_TESTS "Build the tests" ON)
option(COGSPAN_WERROR "Treat compiler warnings as errors" OFF)
option(COGSPAN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(COGSPAN_FUZZ "Build the fuzzer, which needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/compiler.cmake)
include(cmake/targets.cmake)

find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

cogspan_add_folders(src)
cogspan_add_folders(modules)
cogspan_add_folders(tools)
include(cmake/install.cmake)
add_subdirectory(benchmarks)

if(COGSPAN_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
