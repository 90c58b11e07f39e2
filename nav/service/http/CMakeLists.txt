find_package(Threads REQUIRED)
find_package(httplib QUIET CONFIG)
if(TARGET httplib::httplib)
  set(httplib httplib::httplib)
  # Where it is only a header, it can read compressed bodies however it was packaged.
  if(NOT HTTPLIB_IS_COMPILED AND NOT HTTPLIB_IS_USING_ZLIB)
    find_package(ZLIB REQUIRED)
    target_compile_definitions(httplib::httplib INTERFACE CPPHTTPLIB_ZLIB_SUPPORT)
    target_link_libraries(httplib::httplib INTERFACE ZLIB::ZLIB)
  endif()
else()
  # Debian builds cpp-httplib as a library, and describes it only to pkg-config.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
  set(httplib PkgConfig::httplib)
endif()

file(GLOB page CONFIGURE_DEPENDS ../sandbox/*.html ../sandbox/*.css ../sandbox/*.js
     ../sandbox/*.svg)
set(assets ${CMAKE_CURRENT_BINARY_DIR}/assets.cc)
include(embed.cmake)
flownav_embed(${assets} ${page})

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(flownav_http STATIC ${sources} ${assets})
flownav_configure(flownav_http)
target_link_libraries(flownav_http PUBLIC flownav_commands
                      PRIVATE ${httplib} Threads::Threads)
set_target_properties(flownav_http PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# Apart from the rest, so that a change to the page builds in a moment.
set_source_files_properties(${assets} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
  target_compile_options(flownav_http PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()
