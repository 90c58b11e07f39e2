if(NOT TARGET flownav_http)
  return()
endif()

find_package(ZLIB REQUIRED)

flownav_add_test(http_test
                 SOURCES commands_test.cc files_test.cc frame_test.cc guards_test.cc
                         lifetime_test.cc running_service.cc scenario_test.cc threads_test.cc
                 LIBRARIES flownav_http ZLIB::ZLIB)
target_compile_definitions(http_test PRIVATE FLOWNAV_PROGRAM="$<TARGET_FILE:flownav>")
add_dependencies(http_test flownav)

# It finds node when it runs, since `./dev test` may install that after the first configuration.
add_test(NAME sandbox_browser_test
         COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/browser_test.sh $<TARGET_FILE:flownav>)
set_tests_properties(sandbox_browser_test PROPERTIES LABELS slow SKIP_RETURN_CODE 77 TIMEOUT 900)
