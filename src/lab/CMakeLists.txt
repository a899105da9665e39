find_library(COGSPAN_LIBCSV csv REQUIRED)
find_library(COGSPAN_NLOPT nlopt REQUIRED)
find_library(COGSPAN_UTF8PROC utf8proc REQUIRED)
find_package(Eigen3 3.4 REQUIRED)
cogspan_library(lab PUBLIC cogspan::kernel cogspan::language
                PRIVATE cogspan::procedural
                        nlohmann_json::nlohmann_json TBB::tbb Eigen3::Eigen ${COGSPAN_LIBCSV} ${COGSPAN_NLOPT}
                        ${COGSPAN_UTF8PROC})
