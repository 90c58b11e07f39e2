if(NOT FLOWNAV_BUILD_PROGRAM OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()
find_package(ZLIB REQUIRED)

# Sanitizers reserve far more address space than any cap here.
flownav_add_test(limits_test LABELS slow
  SOURCES calls_test.cc cap.cc inputs.cc inputs_test.cc ../nav/http/running_service.cc
  LIBRARIES flownav::c flownav_commands ZLIB::ZLIB)
add_dependencies(limits_test flownav)
