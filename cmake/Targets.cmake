# Settings that every target of the project shares.
function(flownav_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${flownav_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    # Since Visual Studio 2022, /fp:precise fuses no multiplication with an addition.
    target_compile_options(${target} PRIVATE /fp:precise /bigobj /permissive- /utf-8 /Zc:__cplusplus
                           /W3 $<$<BOOL:${FLOWNAV_WERROR}>:/WX>)
    # These warn of implicit conversions, as -Wconversion would, which is off elsewhere.
    target_compile_options(${target} PRIVATE /wd4018 /wd4244 /wd4267 /wd4305)
    # clang-cl does fuse them.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS NOMINMAX)
  else()
    # Fused or reordered arithmetic would give other bits on other machines, so these come after
    # whatever flags a parent project sets.
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno
                           -fno-trapping-math
                           -Wall -Wextra -Wshadow $<$<BOOL:${FLOWNAV_WERROR}>:-Werror>)
    # Loops that must have no branch join their conditions with | and &.
    target_compile_options(${target} PRIVATE
                           $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-bitwise-instead-of-logical>)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ spills AVX registers as if the stack were aligned for them, and on Windows it is not. The
    # larger translation units also have more sections than a plain object file can hold.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  endif()
endfunction()

# flownav_add_library(<target> <name> [SHARED] <source>...)
#
# A library that users link as flownav::<name>. It is static unless it says otherwise.
function(flownav_add_library target name)
  if(NOT ARGV2 STREQUAL "SHARED")
    list(PREPEND ARGN STATIC)
  endif()
  add_library(${target} ${ARGN})
  add_library(flownav::${name} ALIAS ${target})
  flownav_configure(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${flownav_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(NOT flownav_IS_TOP_LEVEL AND NOT FLOWNAV_INSTALL)
    # A game builds only the libraries that it links.
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# A test or an example in strict C99, on flownav::c.
function(flownav_add_c_program target)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE flownav::c)
  # Linking as C++ brings in the runtime of any sanitizer that the library was built with.
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX
                        UNITY_BUILD OFF)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -pedantic-errors -Wall -Wextra -Wshadow
                           -Wstrict-prototypes $<$<BOOL:${FLOWNAV_WERROR}>:-Werror>)
  endif()
endfunction()
