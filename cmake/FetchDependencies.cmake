# Builds the libraries' dependencies from the sources in Pins.cmake, as static libraries in this
# build. Later calls of find_package find these. Their licences are gathered in licenses/.
if(CMAKE_VERSION VERSION_LESS 3.25)
  message(FATAL_ERROR "FLOWNAV_FETCH_DEPENDENCIES needs CMake 3.25, and this is ${CMAKE_VERSION}")
endif()
include(FetchContent)
enable_language(C)

function(flownav_pin name url sha256)
  # The subfolder does not exist, which leaves it to this file to say how each is built.
  FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256} DOWNLOAD_EXTRACT_TIMESTAMP OFF
                       SOURCE_SUBDIR none OVERRIDE_FIND_PACKAGE)
endfunction()

# Fetches a package and sets `source` to its folder. `licence` is a pattern for a file in there.
function(flownav_fetch name licence)
  FetchContent_MakeAvailable(${name})
  FetchContent_GetProperties(${name} SOURCE_DIR folder)
  file(GLOB licence ${folder}/${licence})
  if(NOT licence)
    message(FATAL_ERROR "${folder} does not hold the sources of ${name}: its licence is missing")
  endif()
  string(TOLOWER ${name} name)
  configure_file(${licence} ${flownav_BINARY_DIR}/licenses/${name}.txt COPYONLY)
  set(source ${folder} PARENT_SCOPE)
endfunction()

function(flownav_add_headers target folder)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${folder})
endfunction()

# The CMake files of zlib, libpng and zstd name their targets differently in each release, and
# build programs and shared libraries besides. Their plain C sources need none of that.
function(flownav_add_c_sources target alias folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB sources ${ARGN})
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
  add_library(${alias} ALIAS ${target})
  target_include_directories(${target} SYSTEM PUBLIC ${folder})
endfunction()

function(flownav_fetch_for_core)
  # Abseil's types change with the standard, so it must be built to the one that flownav is.
  if(NOT CMAKE_CXX_STANDARD GREATER 20 OR CMAKE_CXX_STANDARD EQUAL 98)
    set(CMAKE_CXX_STANDARD 20)
  endif()
  set(ABSL_PROPAGATE_CXX_STD ON)
  flownav_fetch(absl LICENSE)
  add_subdirectory(${source} dependencies/absl EXCLUDE_FROM_ALL SYSTEM)

  foreach(part CONTRIB EXAMPLES TESTS)
    set(HWY_ENABLE_${part} OFF)
  endforeach()
  flownav_fetch(hwy LICENSE)
  add_subdirectory(${source} dependencies/hwy EXCLUDE_FROM_ALL SYSTEM)
  if(NOT TARGET hwy::hwy)
    add_library(hwy::hwy ALIAS hwy)
  endif()

  flownav_fetch(Boost LICENSE_1_0.txt)
  flownav_add_headers(Boost::headers ${source})
  # Old releases use std::unary_function, which libc++ has dropped.
  target_compile_definitions(Boost::headers INTERFACE BOOST_NO_CXX98_FUNCTION_BASE=)

  flownav_fetch(fmt LICENSE*)
  flownav_add_headers(spdlog::spdlog ${source}/include)
  flownav_fetch(spdlog LICENSE)
  target_include_directories(spdlog::spdlog INTERFACE ${source}/include)
  target_compile_definitions(spdlog::spdlog INTERFACE SPDLOG_FMT_EXTERNAL= FMT_HEADER_ONLY=1)

  flownav_fetch(ZLIB LICENSE)
  flownav_add_c_sources(flownav_zlib ZLIB::ZLIB ${source}
                        adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c)
endfunction()

function(flownav_fetch_for_formats)
  flownav_fetch(nlohmann_json LICENSE.MIT)
  flownav_add_headers(nlohmann_json::nlohmann_json ${source}/include)

  foreach(part BUILD_DOCS BUILD_EXAMPLES BUILD_PKGCONFIG BUILD_TESTS BUILD_TOOLS ENABLE_INSTALL
               SHARED_LIBS)
    set(EXPAT_${part} OFF)
  endforeach()
  # These would need glibc 2.36. Expat has other sources of entropy.
  set(HAVE_ARC4RANDOM_BUF OFF)
  set(HAVE_ARC4RANDOM OFF)
  flownav_fetch(EXPAT expat/COPYING)
  add_subdirectory(${source}/expat dependencies/expat EXCLUDE_FROM_ALL SYSTEM)
  add_library(EXPAT::EXPAT ALIAS expat)

  flownav_fetch(PNG LICENSE)
  flownav_add_c_sources(flownav_png PNG::PNG ${source} png.c png[egmprsw]*.c pngtrans.c)
  configure_file(${source}/scripts/pnglibconf.h.prebuilt dependencies/png/pnglibconf.h COPYONLY)
  target_include_directories(flownav_png SYSTEM PUBLIC ${flownav_BINARY_DIR}/dependencies/png)
  target_compile_definitions(flownav_png PRIVATE PNG_ARM_NEON_OPT=0 PNG_POWERPC_VSX_OPT=0)
  target_link_libraries(flownav_png PRIVATE ZLIB::ZLIB)

  flownav_fetch(zstd LICENSE)
  flownav_add_c_sources(flownav_zstd zstd::libzstd_static ${source}/lib common/*.c decompress/*.c)
  target_compile_definitions(flownav_zstd PRIVATE ZSTD_DISABLE_ASM)
endfunction()

function(flownav_fetch_for_tests)
  set(INSTALL_GTEST OFF)
  set(gtest_force_shared_crt ON)
  set(CMAKE_CXX_FLAGS_RELEASE "")  # Optimising it would double the time that it takes to build.
  FetchContent_MakeAvailable(GTest)
  FetchContent_GetProperties(GTest SOURCE_DIR source)
  # FetchContent has set these, and GoogleTest uses the same names for one of its subfolders.
  unset(gtest_SOURCE_DIR)
  unset(gtest_BINARY_DIR)
  add_subdirectory(${source} dependencies/gtest EXCLUDE_FROM_ALL SYSTEM)
endfunction()

block()
  include(${CMAKE_CURRENT_LIST_DIR}/Pins.cmake)
  set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)  # Static libraries heed the visibility below.
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)  # A variable sets an option.
  set(CMAKE_POLICY_DEFAULT_CMP0126 NEW)  # And is not lost to a cache entry of the same name.
  set(BUILD_SHARED_LIBS OFF)
  set(BUILD_TESTING OFF)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_C_VISIBILITY_PRESET hidden)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  set(CMAKE_UNITY_BUILD OFF)
  flownav_fetch_for_core()
  if(FLOWNAV_BUILD_FORMATS)
    flownav_fetch_for_formats()
  endif()
  if(FLOWNAV_BUILD_TESTS)
    flownav_fetch_for_tests()
  endif()
endblock()
