# find_package(flownav) gives flownav::flownav, flownav::formats and flownav::tbb.
include(CMakeFindDependencyMacro)

# The libraries are static, so whoever links them also links what they use inside.
find_dependency(absl)
find_dependency(hwy 1.0 CONFIG)
find_dependency(spdlog)
find_dependency(TBB)

include(${CMAKE_CURRENT_LIST_DIR}/flownav-targets.cmake)
