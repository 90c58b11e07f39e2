if(NOT TARGET flownav_http)
  return()
endif()

find_package(ZLIB REQUIRED)

flownav_add_test(http_test
                 SOURCES commands_test.cc files_test.cc frame_test.cc guards_test.cc
                         lifetime_test.cc running_service.cc scenario_test.cc threads_test.cc
                 LIBRARIES flownav_http ZLIB::ZLIB)
add_dependencies(http_test flownav)
