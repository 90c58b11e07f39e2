# Builds and runs small games outside the checkout, in each way that a project can take flownav.
set(ways fetched)
if(FLOWNAV_INSTALL)
  list(APPEND ways installed)
  if(PROJECT_IS_TOP_LEVEL)
    list(APPEND ways archive)
  endif()
endif()

get_filename_component(cmake_folder ${CMAKE_COMMAND} DIRECTORY)
set(environment CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER} CXXFLAGS=${CMAKE_CXX_FLAGS}
    CMAKE_GENERATOR=${CMAKE_GENERATOR} HAS_PROGRAM=$<BOOL:${FLOWNAV_BUILD_PROGRAM}>)
foreach(way IN LISTS ways)
  add_test(NAME package.${way}
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/build_games.sh ${way} ${flownav_SOURCE_DIR}
                   ${flownav_BINARY_DIR} $<CONFIG>)
  set_tests_properties(package.${way} PROPERTIES LABELS "slow;release"
                       ENVIRONMENT "${environment}"
                       ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${cmake_folder})
endforeach()

# What `./dev package --test` compares the packages with.
flownav_add_c_program(replay replay.c)
flownav_add_c_program(load_maps load_maps.c)
add_custom_target(package_references DEPENDS game_loop load_maps lockstep_test replay)

add_test(NAME readme_examples COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/readme_test.py)
