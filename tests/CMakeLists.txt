find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
find_program(COGSPAN_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(test_main OBJECT support/main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest)

# Each folder's *.cpp make one test program, and its test_*.py one pytest run against build/cogspan.
get_property(libraries GLOBAL PROPERTY cogspan_libraries)
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER folders EXCLUDE REGEX "^(support|__pycache__)$|\\.")
foreach(folder IN LISTS folders)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    if(sources)
        add_executable(test_${folder} ${sources})
        target_include_directories(test_${folder} PRIVATE .)
        target_compile_definitions(test_${folder} PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
        # Optimising test code costs more time than it saves.
        target_compile_options(test_${folder} PRIVATE -O0)
        target_link_libraries(test_${folder} PRIVATE test_main ${libraries} fmt::fmt rapidcheck)
        add_test(NAME ${folder} COMMAND test_${folder} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    endif()
    file(GLOB scripts CONFIGURE_DEPENDS ${folder}/test_*.py)
    if(scripts)
        add_test(NAME ${folder}.py COMMAND ${COGSPAN_PYTHON} -m pytest -q -p no:cacheprovider tests/${folder}
                 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        set_tests_properties(${folder}.py PROPERTIES LABELS python ENVIRONMENT COGSPAN_BUILD=${PROJECT_BINARY_DIR})
    endif()
endforeach()

add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz/readers.cpp fuzz/lab_readers.cpp fuzz/mutator.cpp)
target_include_directories(fuzz_readers PRIVATE .)
target_link_libraries(fuzz_readers PRIVATE cogspan::standard cogspan::conditioning cogspan::lab fmt::fmt)
target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
