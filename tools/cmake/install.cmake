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
install(FILES README.md CHANGELOG.md CITATION.cff TYPE DOC OPTIONAL)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES models/knowledge/NOTICE TYPE DOC) # for the tables that are compiled in

# The headers that the manual shows, and then those of the types in their declarations. A test compiles them alone.
set(headers
    src/kernel/archive src/kernel/declaration src/kernel/files src/kernel/module src/kernel/signals
    src/kernel/simulation src/language/compile src/declarative/declarative src/declarative/spreading
    modules/standard/catalogue tools/cli/command_line tools/lab/experiment/results

    src/kernel/buffer src/kernel/chunk src/kernel/chunk_table src/kernel/command src/kernel/environment
    src/kernel/form src/kernel/index_table src/kernel/model
    src/kernel/names src/kernel/parameters src/kernel/production src/kernel/random src/kernel/run_warning
    src/kernel/scheduler src/kernel/state src/kernel/time src/kernel/trace src/kernel/value
    src/declarative/memory src/support/diagnostics src/support/limits src/support/table src/support/text
    tools/lab/data/data_options tools/lab/data/input_files tools/lab/experiment/experiment
    tools/lab/experiment/simulate tools/lab/measures/comparison tools/lab/measures/summary
    tools/lab/report/figure tools/lab/report/figure_style tools/lab/report/output_folder
)
# And what a module may build on.
file(GLOB kit RELATIVE ${PROJECT_SOURCE_DIR} src/module_kit/*.hpp)
list(TRANSFORM headers APPEND .hpp)
set(include_folder ${CMAKE_INSTALL_INCLUDEDIR}/cogspan)
foreach(header IN LISTS headers kit)
    string(REGEX REPLACE "^[^/]*/(.*)/[^/]*$" "\\1" folder ${header})
    install(FILES ${header} DESTINATION ${include_folder}/${folder})
endforeach()

install(TARGETS cogspan_library EXPORT cogspan-targets INCLUDES DESTINATION ${include_folder})

if(COGSPAN_TESTS)
    # The tests run this as a cogspan with one more module. They build the other against an installation.
    add_executable(cogspan-numerosity examples/module/commands.cpp examples/module/numerosity.cpp)
    add_library(example_module OBJECT EXCLUDE_FROM_ALL examples/module/main.cpp)
    target_link_libraries(cogspan-numerosity PRIVATE cogspan::cogspan)
    target_link_libraries(example_module PRIVATE cogspan::cogspan)
endif()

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
    "sbcl, cl-cffi, cmake, g++, libboost-dev, libcsv-dev, libfmt-dev, libhwy-dev, libnlopt-dev, libtbb-dev, libutf8proc-dev, zlib1g-dev")
include(CPack)
