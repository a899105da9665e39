set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Without fused multiply-adds of the compiler's choosing, a seed gives the same numbers on every processor.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -ffp-contract=off
                    -fno-math-errno -fno-semantic-interposition)
# g++ 12 reports overlapping copies in plain std::string code (its bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# A shared library's calls of its own functions then go straight to them.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_link_options($<$<NOT:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>>:LINKER:-Bsymbolic-functions>)
endif()
if(COGSPAN_WERROR)
    add_compile_options(-Werror)
endif()
if(COGSPAN_SANITIZE)
    # Optimising instrumented code takes longer than the tests would gain.
    add_compile_options(-Og -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()
if(COGSPAN_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
