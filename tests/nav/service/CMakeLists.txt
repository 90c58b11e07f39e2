if(NOT FLOWNAV_BUILD_PROGRAM)
  return()
endif()
find_package(PNG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
flownav_add_test(service_test SOURCES ${sources} LIBRARIES flownav_program PNG::PNG)

add_test(NAME pipes COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/pipes_test.sh $<TARGET_FILE:flownav>)
add_test(NAME reload COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/reload_test.sh $<TARGET_FILE:flownav>)
