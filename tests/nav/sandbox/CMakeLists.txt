if(NOT FLOWNAV_BUILD_PROGRAM)
  return()
endif()

# It finds node when it runs, since `./dev test` may install that after the first configuration.
file(GLOB suites CONFIGURE_DEPENDS *.test.js)
foreach(suite IN LISTS suites)
  cmake_path(GET suite STEM name)
  string(REGEX REPLACE "^sandbox_sandbox" "sandbox" name "sandbox_${name}_browser_test")
  add_test(NAME ${name}
           COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/browser_test.sh ${suite} $<TARGET_FILE:flownav>)
  set_tests_properties(${name} PROPERTIES LABELS slow SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()
