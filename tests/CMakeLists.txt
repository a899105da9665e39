find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
find_program(COGSPAN_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(test_main OBJECT harness/main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest)

# Each folder's *.cpp make one test program, and its test_*.py one pytest run against build/cogspan.
file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp test_*.py)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
if(COGSPAN_SANITIZE) # which builds neither the Python package nor the Lisp client
    list(REMOVE_ITEM folders tools/python tools/lisp)
endif()
foreach(folder IN LISTS folders)
    cmake_path(GET folder FILENAME name)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    if(sources)
        add_executable(test_${name} ${sources})
        target_include_directories(test_${name} PRIVATE .)
        target_compile_definitions(test_${name} PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
        # Optimising test code costs more time than it saves.
        target_compile_options(test_${name} PRIVATE -O0)
        target_link_libraries(test_${name} PRIVATE test_main cogspan::cogspan rapidcheck)
        add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    endif()
    file(GLOB scripts CONFIGURE_DEPENDS ${folder}/test_*.py)
    if(scripts)
        add_test(NAME ${name}.py COMMAND ${COGSPAN_PYTHON} -m pytest -q -p no:cacheprovider ${scripts}
                 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        set_tests_properties(${name}.py PROPERTIES LABELS python ENVIRONMENT COGSPAN_BUILD=${PROJECT_BINARY_DIR})
    endif()
endforeach()

add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz/readers.cpp fuzz/lab_readers.cpp fuzz/mutator.cpp)
target_include_directories(fuzz_readers PRIVATE .)
target_link_libraries(fuzz_readers PRIVATE cogspan::cogspan)
target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
