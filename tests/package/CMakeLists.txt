# Builds and runs a small game outside this build, in each way that a project can take flownav.
set(ways subdirectory)
if(FLOWNAV_INSTALL)
  list(APPEND ways installed)
endif()

foreach(way IN LISTS ways)
  add_test(NAME package.${way}
           COMMAND ${CMAKE_COMMAND} -DWAY=${way} -DSOURCE=${flownav_SOURCE_DIR}
                   -DBUILD=${flownav_BINARY_DIR} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${way}
                   -DCONFIG=$<CONFIG> -DGENERATOR=${CMAKE_GENERATOR}
                   -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${CMAKE_CXX_FLAGS}
                   -DHAS_PROGRAM=${FLOWNAV_BUILD_PROGRAM}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/build_game.cmake)
  set_tests_properties(package.${way} PROPERTIES LABELS slow)
endforeach()
