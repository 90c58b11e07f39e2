# `cmake --install` gives the libraries, their headers, the program and a package config.
include(CMakePackageConfigHelpers)

set(config_destination ${CMAKE_INSTALL_LIBDIR}/cmake/flownav)

install(TARGETS flownav_core flownav_formats flownav_tbb EXPORT flownav-targets)
install(DIRECTORY include/flownav TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
if(FLOWNAV_BUILD_PROGRAM)
  install(TARGETS flownav)
endif()

install(EXPORT flownav-targets NAMESPACE flownav:: DESTINATION ${config_destination})
# Before 1.0, a minor release may change the API.
write_basic_package_version_file(flownav-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/flownav-config.cmake ${PROJECT_BINARY_DIR}/flownav-config-version.cmake
        DESTINATION ${config_destination})
