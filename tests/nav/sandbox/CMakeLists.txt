if(NOT FLOWNAV_BUILD_PROGRAM)
  return()
endif()

# It finds node when it runs, since `./dev test` may install that after the first configuration.
add_test(NAME sandbox_browser_test
         COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/browser_test.sh $<TARGET_FILE:flownav>)
set_tests_properties(sandbox_browser_test PROPERTIES LABELS slow SKIP_RETURN_CODE 77 TIMEOUT 900)
