include(CMakeFindDependencyMacro)
find_dependency(Boost 1.74)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(TBB)
find_dependency(ZLIB)

include(${CMAKE_CURRENT_LIST_DIR}/cogspan-targets.cmake)
