# Built for a wheel, and for the tests; but an ordinary interpreter cannot load a module that has sanitizers.
if(NOT (SKBUILD OR COGSPAN_TESTS) OR COGSPAN_SANITIZE)
    return()
endif()

find_program(Python_EXECUTABLE python3 HINTS /usr/bin REQUIRED)
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# pybind11 is slow to optimise, and only the calls of ACT-R's commands are hot.
set(hot ${CMAKE_CURRENT_SOURCE_DIR}/core/session.cpp ${CMAKE_CURRENT_SOURCE_DIR}/core/remote_values.cpp)
file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
list(REMOVE_ITEM sources ${hot})
add_library(cogspan_python_commands OBJECT ${hot})
target_link_libraries(cogspan_python_commands PRIVATE cogspan::cogspan pybind11::module)
set_target_properties(cogspan_python_commands PROPERTIES CXX_VISIBILITY_PRESET hidden)
pybind11_add_module(cogspan_python MODULE NO_EXTRAS ${sources} $<TARGET_OBJECTS:cogspan_python_commands>)
target_link_libraries(cogspan_python PRIVATE cogspan::cogspan)
target_compile_options(cogspan_python PRIVATE -O1)

# With build/python on PYTHONPATH, the package can be imported without installing it.
set(package ${PROJECT_BINARY_DIR}/python/cogspan)
set_target_properties(cogspan_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package}/actr)
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cogspan cogspan/*.py cogspan/*.pyi cogspan/*.typed)
foreach(file IN LISTS files)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/cogspan/${file} ${package}/${file} SYMBOLIC)
endforeach()
