find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 3.4 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
find_library(COGSPAN_LIBCSV csv REQUIRED)
find_library(COGSPAN_NLOPT nlopt REQUIRED)
find_library(COGSPAN_UTF8PROC utf8proc REQUIRED)

add_library(cogspan_library STATIC)
add_library(cogspan::cogspan ALIAS cogspan_library)
set_target_properties(cogspan_library PROPERTIES OUTPUT_NAME cogspan EXPORT_NAME cogspan)
target_compile_features(cogspan_library PUBLIC cxx_std_20)
target_compile_options(cogspan_library INTERFACE -ffp-contract=off)
target_link_libraries(cogspan_library PUBLIC Boost::headers
                      PRIVATE fmt::fmt hwy::hwy TBB::tbb ZLIB::ZLIB ${COGSPAN_LIBCSV} ${COGSPAN_NLOPT}
                              ${COGSPAN_UTF8PROC})

# Each folder is compiled as one unit, and sees the headers of its own floor and of those below. A new folder
# needs no mention here.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/* modules/* tools/lab/*
     tools/inspector tools/commands tools/cli)
set(floors src modules tools)
foreach(floor IN LISTS floors)
    list(APPEND visible ${PROJECT_SOURCE_DIR}/${floor})
    target_include_directories(cogspan_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${floor}>)
    foreach(folder IN LISTS folders)
        if(NOT folder MATCHES "^${floor}/[^.]*$")
            continue()
        endif()
        string(REPLACE / _ part ${folder})
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
        add_library(${part} OBJECT ${sources})
        target_include_directories(${part} PRIVATE ${visible})
        target_link_libraries(${part} PRIVATE Boost::headers CLI11::CLI11 Eigen3::Eigen fmt::fmt hwy::hwy
                                              nlohmann_json::nlohmann_json TBB::tbb ZLIB::ZLIB)
        target_sources(cogspan_library PRIVATE $<TARGET_OBJECTS:${part}>)
        # Highway compiles a *_kernel.cpp once for each vector width, so it stands alone.
        list(FILTER sources INCLUDE REGEX "_kernel\\.cpp$")
        set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endforeach()
endforeach()

set_source_files_properties(src/support/version.cpp PROPERTIES COMPILE_DEFINITIONS COGSPAN_VERSION="${PROJECT_VERSION}")
# CLI11 takes long to optimise, and parsing arguments gains nothing from it.
set_source_files_properties(tools/cli/parser.cpp PROPERTIES COMPILE_OPTIONS -O0)
if(COGSPAN_SANITIZE)
    # The tests spend most of their time in the network.
    set_source_files_properties(modules/attention/moment_kernel.cpp modules/attention/network.cpp
                                PROPERTIES COMPILE_OPTIONS -O2)
else()
    # At -O2, g++ 12 leaves the fills over all of memory unvectorised.
    target_compile_options(src_declarative PRIVATE $<$<CONFIG:Release>:-O3>)
    # In a whole folder it also runs out of its allowance for inlining, and then calls the smallest functions.
    foreach(part IN ITEMS src_kernel src_procedural src_declarative modules_associative modules_compilation
                          modules_script modules_vision tools_commands)
        target_compile_options(${part} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150>)
    endforeach()
endif()

# The files that `cogspan new` writes are compiled into the program, so that it works wherever it is put.
set(example models/serial-recall)
set(paths tools/cli/starter/README.md ${example}/thomson2013.json ${example}/chaining.lisp
          ${example}/human/eisenberg2019.csv ${example}/human/eisenberg2019.about.json)
set(names README.md experiment.json chaining.lisp human/eisenberg2019.csv human/eisenberg2019.about.json)
foreach(path name IN ZIP_LISTS paths names)
    file(READ ${path} text)
    string(APPEND entries "{\"${name}\", R\"starter(${text})starter\"},\n")
endforeach()
file(CONFIGURE OUTPUT starter/starter_files.inc CONTENT "@entries@" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
target_include_directories(tools_cli PRIVATE ${PROJECT_BINARY_DIR}/starter)

# So are the tables of knowledge. Each line is a literal of its own, since compilers limit a literal's length.
foreach(name IN ITEMS digits letters words)
    file(READ models/knowledge/${name}.csv text)
    string(REPLACE "\n" "\n)csv\", R\"csv(" text "${text}")
    string(APPEND tables "add(\"${name}\", {R\"csv(${text})csv\"});\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS models/knowledge/${name}.csv)
endforeach()
file(CONFIGURE OUTPUT knowledge/knowledge_tables.inc CONTENT "@tables@" @ONLY)
target_include_directories(src_language PRIVATE ${PROJECT_BINARY_DIR}/knowledge)

# And so is the inspector's page. Its modules become one script, so their top-level names must differ.
file(GLOB scripts CONFIGURE_DEPENDS tools/inspector/page/*.js)
foreach(path IN LISTS scripts)
    file(READ ${path} text)
    string(REGEX REPLACE "\nimport [^;]*;" "" text "\n${text}")
    string(REPLACE "\nexport " "\n" text "${text}")
    string(APPEND script "R\"page(${text})page\",\n")
endforeach()
file(READ tools/inspector/page/page.html html)
file(READ tools/inspector/page/page.css style)
file(CONFIGURE OUTPUT inspector/page_files.inc @ONLY CONTENT [[
constexpr std::string_view page_html = R"page(@html@)page";
constexpr std::string_view page_style = R"page(@style@)page";
constexpr std::string_view page_script[] = {@script@};
]])
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts} tools/inspector/page/page.html
             tools/inspector/page/page.css)
target_include_directories(tools_inspector PRIVATE ${PROJECT_BINARY_DIR}/inspector)
