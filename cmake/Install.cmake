# `cmake --install` gives the libraries, their headers, the program, a CMake package and a
# pkg-config file. `cpack` puts the same in an archive. No file names the prefix, so it can move.
include(CMakePackageConfigHelpers)

set(config_destination ${CMAKE_INSTALL_LIBDIR}/cmake/flownav)

if(FLOWNAV_FETCH_DEPENDENCIES)
  # The dependencies are not installed, so the only library that can be is the one that holds them.
  set(libraries c)
  install(FILES include/flownav/flownav_c.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/flownav)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/licenses TYPE DOC)
else()
  set(libraries core formats world3d tbb c)
  install(DIRECTORY include/flownav TYPE INCLUDE)
endif()

# Each library has a file of its own, so that a game loads only those that it asks for.
foreach(library IN LISTS libraries)
  if(TARGET flownav_${library})
    install(TARGETS flownav_${library} EXPORT flownav-${library}-targets)
    install(EXPORT flownav-${library}-targets NAMESPACE flownav::
            DESTINATION ${config_destination})
  endif()
endforeach()
install(FILES LICENSE TYPE DOC)
if(FLOWNAV_BUILD_PROGRAM)
  install(TARGETS flownav)
endif()

# Most programs work unchanged with a later release: see docs/compatibility.md.
write_basic_package_version_file(flownav-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/flownav-config.cmake cmake/flownav-dependencies.cmake
        ${PROJECT_BINARY_DIR}/flownav-config-version.cmake DESTINATION ${config_destination})

if(TARGET flownav_c)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
             BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE pc_prefix)
  file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/flownav.pc.in flownav.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/flownav.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

# A game's own CPack settings are its own business.
if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME
      flownav-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_VENDOR flownav)
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "^${PROJECT_SOURCE_DIR}/build/" "^${PROJECT_BINARY_DIR}/"
      "/node_modules/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
