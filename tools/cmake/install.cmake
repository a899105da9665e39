include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# A wheel holds the Python package, the program and the models, and nothing for C++.
if(SKBUILD)
    install(TARGETS cogspan_python DESTINATION cogspan COMPONENT python)
    install(TARGETS cogspan DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
    install(DIRECTORY models DESTINATION ${SKBUILD_DATA_DIR}/share/cogspan COMPONENT python)
    return()
endif()

install(TARGETS cogspan)
install(DIRECTORY models examples DESTINATION ${CMAKE_INSTALL_DATADIR}/cogspan USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE)
install(DIRECTORY docs TYPE DOC OPTIONAL)
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(FILES LICENSE TYPE DOC RENAME copyright)

# What a module's author needs, and whatever those headers include.
set(headers
    declarative/declarative.hpp
    kernel/archive.hpp
    kernel/files.hpp
    kernel/signals.hpp
    kernel/state.hpp
    lab/experiment/results.hpp
    language/compile.hpp
    standard/catalogue.hpp
)
set(include_folder ${CMAKE_INSTALL_INCLUDEDIR}/cogspan)
set(installed)
while(headers)
    list(POP_FRONT headers header)
    if(header IN_LIST installed)
        continue()
    endif()
    list(APPEND installed ${header})
    set(path ${PROJECT_SOURCE_DIR}/src/${header})
    if(NOT EXISTS ${path})
        set(path ${PROJECT_SOURCE_DIR}/modules/${header})
    endif()
    if(NOT EXISTS ${path})
        set(path ${PROJECT_SOURCE_DIR}/tools/${header})
    endif()
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${path} DESTINATION ${include_folder}/${folder})
    file(STRINGS ${path} included REGEX "^#include \"")
    list(TRANSFORM included REPLACE "^#include \"([^\"]+)\".*" "\\1")
    list(APPEND headers ${included})
endwhile()

install(TARGETS cogspan_library EXPORT cogspan-targets INCLUDES DESTINATION ${include_folder})

# The tests build the example against an installation. This target is so that the linters see it too.
add_library(example_module OBJECT EXCLUDE_FROM_ALL examples/module/main.cpp examples/module/numerosity.cpp)
target_link_libraries(example_module PRIVATE cogspan::cogspan)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cogspan)
install(EXPORT cogspan-targets NAMESPACE cogspan:: DESTINATION ${package_folder})
write_basic_package_version_file(cogspan-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES tools/cmake/cogspan-config.cmake ${PROJECT_BINARY_DIR}/cogspan-config-version.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cogspan developers")
set(CPACK_PACKAGE_DESCRIPTION "Runs ACT-R rule files on simulated experiments, and fits them to human data.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS gnuplot-nox)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "cmake, g++, libboost-dev, libcsv-dev, libfmt-dev, libhwy-dev, libnlopt-dev, libtbb-dev, libutf8proc-dev")
include(CPack)
