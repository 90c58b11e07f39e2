find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(flownav_http STATIC ${sources})
flownav_configure(flownav_http)
target_link_libraries(flownav_http PUBLIC flownav_commands PRIVATE PkgConfig::httplib Threads::Threads)
